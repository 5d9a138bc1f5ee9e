package dev.laneway.testgateway;

import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.OfferedTool;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.tool.ToolResult;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;

/** An agent whose runs last until the test answers them, so that messages pile up behind. It takes no steers. */
public final class HeldAgent {
    static final String ID = "held";

    private final VirtualTime time;
    private final List<String> prompts = new CopyOnWriteArrayList<>();
    private final Queue<Run> live = new ConcurrentLinkedQueue<>();

    HeldAgent(VirtualTime time) {
        this.time = time;
    }

    /** The {@link Turn#prompt()} of every turn that has begun, in order. */
    public List<String> prompts() {
        time.settle();
        return List.copyOf(prompts);
    }

    /** Whether a run is waiting for its answer. */
    public boolean isBusy() {
        time.settle();
        return !live.isEmpty();
    }

    /** Ends the oldest live run with this answer. */
    public void answer(String text) {
        end(RunResult.answer(text));
    }

    /** Ends the oldest live run with this result, once it has done what it was told before. */
    public void end(RunResult result) {
        Run run = oldest();
        live.remove(run);
        run.steps.add(() -> Optional.of(result));
        time.settle();
    }

    /** The turn of the oldest live run, with its messages, their files and the tools that it is offered. */
    public Turn turn() {
        return oldest().turn;
    }

    /** Has the oldest live run call a plugin's tool, and waits for the result. */
    public ToolResult callTool(String name, String argumentsJson) {
        return Calls.result(time, "The call of " + name, beginToolCall(name, argumentsJson));
    }

    /** As {@link #callTool}, for a tool that asks a question or blocks. Returns once the call has ended or waits. */
    public Future<ToolResult> beginToolCall(String name, String argumentsJson) {
        List<OfferedTool> tools = turn().tools();
        OfferedTool tool = tools.stream()
                .filter(offered -> offered.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The run is offered no tool " + name + ", only "
                        + tools.stream().map(OfferedTool::name).toList()));
        return begin(turn -> {
            try (Activity call = turn.toolCall(name)) {
                return tool.call(argumentsJson);
            }
        });
    }

    /** Has the oldest live run ask a question. Returns once it is asked. */
    public Future<Decision> ask(Question question) {
        return begin(turn -> turn.ask(question));
    }

    /** Has the oldest live run send a file. */
    public void sendFile(Attachment file) {
        Calls.result(time, "Sending " + file, begin(turn -> {
            turn.reply().sendFile(file);
            return file;
        }));
    }

    RunResult run(Turn turn) throws InterruptedException {
        Run run = new Run(turn);
        prompts.add(turn.prompt());
        live.add(run);
        try {
            Optional<RunResult> result = Optional.empty();
            // A step may have used up the interrupt of an abort.
            while (result.isEmpty() && !turn.isAborted()) {
                result = run.steps.take().get();
            }
            return result.orElseGet(RunResult::done);
        } finally {
            live.remove(run);
        }
    }

    /** Acts on the run's own thread, so that an abort interrupts the action as it would a real agent's. */
    private <T> Future<T> begin(Action<T> action) {
        Run run = oldest();
        FutureTask<T> task = new FutureTask<>(() -> action.on(run.turn));
        run.steps.add(() -> {
            task.run();
            return Optional.empty();
        });
        time.settle();
        return task;
    }

    private Run oldest() {
        time.settle();
        Run run = live.peek();
        if (run == null) {
            throw new AssertionError("No run is live. The turns so far were " + prompts);
        }
        return run;
    }

    @FunctionalInterface
    private interface Action<T> {
        T on(Turn turn) throws Exception;
    }

    private static final class Run {
        final Turn turn;

        /** What the test has told it to do. The step that gives a result is its last. */
        final BlockingQueue<Supplier<Optional<RunResult>>> steps = new LinkedBlockingQueue<>();

        Run(Turn turn) {
            this.turn = turn;
        }
    }
}
