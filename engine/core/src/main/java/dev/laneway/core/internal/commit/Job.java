package dev.laneway.core.internal.commit;

import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;

/**
 * One piece of work on a commit loop. It may be run again on fresh memory, so until its commit it must change nothing but
 * that memory. Confined to the loop.
 */
final class Job<M> {
    final Kind kind;
    final Subject subject;
    final BiConsumer<M, Transaction> work;
    private final CompletableFuture<?> result;

    Job(Kind kind, Subject subject, CompletableFuture<?> result, BiConsumer<M, Transaction> work) {
        this.kind = kind;
        this.subject = subject;
        this.result = result;
        this.work = work;
    }

    void fail(Throwable failure) {
        result.completeExceptionally(failure);
    }

    /** One that has been refused must not be stored afterwards. */
    boolean isOver() {
        return result.isDone();
    }

    /** A session's own jobs are made anew by each load, so their failures are counted by the session. */
    Object culprit() {
        return subject.session() != null ? subject.session() : this;
    }

    /** What becomes of a job while the store cannot write. */
    enum Kind {
        /** Somebody asks for a change. It is refused, so that nothing unstored is acknowledged. */
        REQUEST,
        /** Something has happened, such as the end of a run. It waits, in its order. */
        FACT,
        /** It changes nothing, and is answered all the same. */
        QUERY
    }
}
