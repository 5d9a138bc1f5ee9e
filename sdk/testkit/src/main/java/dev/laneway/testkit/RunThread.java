package dev.laneway.testkit;

import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.runtime.CannotAnswerException;
import dev.laneway.sdk.runtime.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The thread of one run, and its abort. The lease ends in the same step as the run, so no write falls between. */
final class RunThread {
    private final Lease lease;
    private final RecordedReply reply;
    private final FakeConversation conversation;
    private final List<Runnable> abortActions = new ArrayList<>();
    private final CompletableFuture<RunResult> result = new CompletableFuture<>();
    private @Nullable Thread thread;

    RunThread(Lease lease, RecordedReply reply, FakeConversation conversation) {
        this.lease = lease;
        this.reply = reply;
        this.conversation = conversation;
    }

    void start(Callable<RunResult> run) {
        lease.monitor.change(() -> {
            if (thread != null) {
                throw new IllegalStateException("A turn runs once; build another one for the same conversation");
            }
            thread = Thread.ofPlatform().daemon().name("fake-turn").start(() -> runToEnd(run));
        });
    }

    void abort() {
        lease.monitor.change(() -> {
            if (lease.isAborted() || hasEnded()) {
                return;
            }
            lease.abort();
            abortActions.forEach(Thread::startVirtualThread);
            if (thread != null) {
                thread.interrupt();
            }
        });
    }

    void onAbort(Runnable action) {
        lease.monitor.change(() -> {
            if (lease.isAborted()) {
                Thread.startVirtualThread(action);
            } else {
                abortActions.add(action);
            }
        });
    }

    boolean hasEnded() {
        return result.isDone();
    }

    RunResult result() throws Exception {
        try {
            return result.get();
        } catch (ExecutionException failure) {
            throw failure.getCause() instanceof Exception thrown ? thrown : failure;
        }
    }

    private static RunResult resultOf(Callable<RunResult> run) throws Exception {
        try {
            return requireNonNull(run.call(), "the run returned null");
        } catch (CannotAnswerException refusal) {
            return RunResult.failed(refusal.reason());
        }
    }

    private void runToEnd(Callable<RunResult> run) {
        if (lease.isAborted()) {
            Thread.currentThread().interrupt();
        }
        try {
            RunResult returned = resultOf(run);
            lease.monitor.change(() -> {
                lease.end(() -> store(returned));
                result.complete(returned);
            });
        } catch (Throwable thrown) {
            lease.monitor.change(() -> {
                lease.end(conversation::commit);
                result.completeExceptionally(thrown);
            });
        }
    }

    private void store(RunResult returned) {
        if (returned instanceof RunResult.Answered(String text) && !lease.isAborted()) {
            reply.append(text);
            reply.deliver();
        }
        conversation.commit();
    }
}
