package dev.laneway.core.internal.run;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;

/** Holds a run back until its shard is known to be this node's, or its store to answer. If the shard is lost, it aborts the run. */
final class RunFence {
    private final RunHost host;
    private final CompletableFuture<Void> aborted;
    private final Runnable abort;
    private volatile long runThreadId;

    RunFence(RunHost host, CompletableFuture<Void> aborted, Runnable abort) {
        this.host = host;
        this.aborted = aborted;
        this.abort = abort;
    }

    /** Must be called by the run's thread, before it does anything else. */
    void enterRunThread() {
        runThreadId = Thread.currentThread().threadId();
    }

    /**
     * Must come before the run acts outside the store, since a node that has been frozen may have lost its shard meanwhile.
     * Returns whether the run may go on.
     */
    boolean await() {
        return awaitUnlessAborted(host.confirmed());
    }

    /**
     * Comes before a call that the runtime reports. Only the run's own thread is held up or interrupted: another may be
     * the one that reads an agent's updates for all its sessions, and tells of a call that is under way in any case.
     */
    void beforeCall() {
        if (Thread.currentThread().threadId() == runThreadId && !await()) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns whether the run may go on. */
    boolean awaitStore() {
        return awaitUnlessAborted(host.storeAnswers());
    }

    private boolean awaitUnlessAborted(CompletableFuture<Void> confirmed) {
        if (confirmed.state() == Future.State.SUCCESS) {
            return true;
        }
        try {
            CompletableFuture.anyOf(confirmed, aborted).join();
        } catch (CompletionException lost) {
            abort.run();
        }
        return !aborted.isDone();
    }
}
