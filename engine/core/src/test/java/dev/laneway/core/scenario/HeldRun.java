package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;

/** One run of a {@link HeldAgent}. Each method acts on the run's own thread, and returns once the engine has settled. */
public final class HeldRun {
    public static final String OVERLOADED = "The model is overloaded.";

    public final Turn turn;

    /** The batches that {@link #listen} got, each as its texts with {@code +} between them. */
    public final List<String> heard = new CopyOnWriteArrayList<>();

    private final SteeringInbox inbox;
    private final VirtualTime time;
    private final boolean deaf;
    private final BlockingQueue<Callable<Optional<RunResult>>> orders = new LinkedBlockingQueue<>();
    private volatile SteeringBatch batch;
    private volatile boolean live = true;

    HeldRun(Turn turn, SteeringInbox inbox, VirtualTime time, boolean deaf) {
        this.turn = turn;
        this.inbox = inbox;
        this.time = time;
        this.deaf = deaf;
    }

    RunResult obey() throws Exception {
        try {
            while (true) {
                try {
                    Optional<RunResult> result = orders.take().call();
                    if (result.isPresent()) {
                        return result.get();
                    }
                } catch (InterruptedException e) {
                    if (!deaf) {
                        throw e;
                    }
                }
            }
        } finally {
            live = false;
        }
    }

    /** Whether its thread is still in the runtime. */
    public boolean isLive() {
        time.settle();
        return live;
    }

    /** Answers {@code re: <its texts>}. */
    public void answer() {
        end(RunResult.answer("re: " + this));
    }

    /** Says that its provider is out of service. */
    public void notNow() {
        act(same -> {
            throw new NotNowException(OVERLOADED);
        });
    }

    public void end(RunResult result) {
        order(() -> Optional.of(result));
    }

    /** The result is complete unless the action is still blocked. */
    public <T> CompletableFuture<T> call(Callable<T> action) {
        CompletableFuture<T> result = new CompletableFuture<>();
        order(() -> {
            result.complete(action.call());
            return Optional.empty();
        });
        return result;
    }

    public void act(Action action) {
        order(() -> {
            action.on(turn);
            return Optional.empty();
        });
    }

    /** Takes the pending steers and leaves them unsettled. Returns their texts; empty if there were none. */
    public String take() {
        return call(() -> {
                    batch = inbox.poll().orElse(null);
                    return batch == null ? "" : texts(batch.messages());
                })
                .getNow("(blocked)");
    }

    /** Takes and confirms the pending steers, as a runtime with its own loop does before a model call. */
    public String absorb() {
        String texts = take();
        if (!texts.isEmpty()) {
            confirm();
        }
        return texts;
    }

    public void confirm() {
        act(same -> batch.confirm());
    }

    public void decline() {
        act(same -> batch.decline("the agent refused it"));
    }

    /** From now on, takes and confirms each batch after its quiet window. */
    public void listen() {
        time.startVirtual("listener", () -> {
            try {
                for (Optional<SteeringBatch> next = inbox.await(); next.isPresent(); next = inbox.await()) {
                    heard.add(texts(next.get().messages()));
                    next.get().confirm();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        time.settle();
    }

    void release() {
        orders.add(() -> Optional.of(RunResult.done()));
    }

    private void order(Callable<Optional<RunResult>> order) {
        assertThat(isLive()).as("the run of %s is live", this).isTrue();
        orders.add(order);
        time.settle();
    }

    /** A summary reads {@code summary(<its lines' texts>)}, and the note on a restart {@code resume}. */
    private static String texts(List<TurnMessage> messages) {
        return messages.stream().map(HeldRun::text).collect(Collectors.joining("+"));
    }

    private static String text(TurnMessage message) {
        if (message.id().startsWith("resume")) {
            return "resume";
        }
        return message.id().startsWith("-")
                ? message.text()
                        .lines()
                        .skip(1)
                        .map(line -> line.replaceFirst("- ([^:]+: )?", ""))
                        .collect(Collectors.joining(",", "summary(", ")"))
                : message.text();
    }

    @Override
    public String toString() {
        return texts(turn.messages());
    }

    /** Something that a runtime does. */
    public interface Action {
        void on(Turn turn) throws Exception;
    }
}
