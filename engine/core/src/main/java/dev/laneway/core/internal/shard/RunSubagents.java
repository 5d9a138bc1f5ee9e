package dev.laneway.core.internal.shard;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.api.Task;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.run.LiveRun;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Reason;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Subagents;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** One run's {@link Subagents}. They live in its shard. */
final class RunSubagents implements Subagents {
    private static final Reason ABANDONED = Reason.Code.STOPPED.because("its parent stopped waiting for it");

    private final LiveRun parent;
    private final Shard shard;

    RunSubagents(LiveRun parent, Shard shard) {
        this.parent = parent;
        this.shard = shard;
    }

    @Override
    public SpawnResult spawn(String task) throws InterruptedException {
        try {
            return start(Task.Kind.SUBAGENT, task, null).get();
        } catch (ExecutionException e) {
            return new SpawnResult.Refused(
                    String.valueOf(requireNonNull(e.getCause()).getMessage()));
        }
    }

    @Override
    public RunResult ask(String task) throws InterruptedException {
        return await(Task.Kind.SUBAGENT, task);
    }

    @Override
    public RunResult nested(String task) throws InterruptedException {
        return await(Task.Kind.NESTED, task);
    }

    private RunResult await(Task.Kind kind, String task) throws InterruptedException {
        CompletableFuture<RunResult> result = new CompletableFuture<>();
        CompletableFuture<SpawnResult> started = start(kind, task, result);
        try {
            return started.get() instanceof SpawnResult.Refused(String reason)
                    ? RunResult.failed(reason)
                    : result.get();
        } catch (ExecutionException e) {
            return RunResult.failed(String.valueOf(requireNonNull(e.getCause()).getMessage()));
        } catch (InterruptedException e) {
            CompletableFuture<Void> unused = started.thenAccept(this::abandon);
            throw e;
        }
    }

    private void abandon(SpawnResult child) {
        if (child instanceof SpawnResult.Started(String id)) {
            shard.post(
                    null,
                    (memory, transaction) ->
                            memory.tasks.end(transaction, Long.parseLong(id), Task.State.CANCELLED, ABANDONED));
        }
    }

    private CompletableFuture<SpawnResult> start(
            Task.Kind kind, String prompt, @Nullable CompletableFuture<RunResult> result) {
        if (prompt.isBlank() || !Content.of(prompt).isWithinLimits()) {
            return CompletableFuture.completedFuture(
                    new SpawnResult.Refused("A subagent needs a task, of at most 1 MiB."));
        }
        parent.heardFromProvider();
        return shard.loop.call(
                Subject.of(parent.session()),
                (memory, transaction) -> memory.tasks.spawn(transaction, parent, kind, prompt, result));
    }
}
