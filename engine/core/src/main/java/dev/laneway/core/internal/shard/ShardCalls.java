package dev.laneway.core.internal.shard;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.internal.admission.Prepared;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.queue.Cancellation;
import dev.laneway.core.session.Seen;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.session.Stopped;
import dev.laneway.core.store.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What any node may ask of a shard. A call fails as {@linkplain StoreException.Kind#FENCED fenced} if the shard has left the
 * node that got it, and has then changed nothing.
 */
interface ShardCalls {
    /** Admits them in their order, and has a result for each. */
    CompletableFuture<List<Result>> admit(List<Attempt> attempts);

    CompletableFuture<Void> expectPart(String session, SessionEvent.AlbumExpected part);

    CompletableFuture<Boolean> edit(Message stored, String id, boolean isLimited, String words);

    CompletableFuture<Boolean> refuseEdit(Message stored, Reason reason);

    CompletableFuture<Boolean> delete(Message stored, String id);

    /** Empty if a state was seen, and the message is open in another. */
    CompletableFuture<Optional<Cancellation.Verdict>> cancel(String session, CancelTarget target, Requester requester);

    /** Empty if something was seen, and the session is no longer like that. */
    CompletableFuture<Optional<Stopped>> stop(String session, Requester requester, Reason reason, @Nullable Seen seen);

    CompletableFuture<Optional<SessionView>> view(String session);

    CompletableFuture<Boolean> cancelTask(String session, long id);

    /** Removes some of the tasks that are too old, and says whether there were any. */
    CompletableFuture<Boolean> sweepTasks(Optional<Duration> retention);

    /**
     * One try at admitting a submission.
     *
     * @param inDoubtSince when an earlier try was sent whose fate is unknown, in milliseconds since the epoch; else zero
     */
    record Attempt(Prepared prepared, long inDoubtSince) {}

    /** An answer, or else the kind and the words of a failure. */
    record Result(@Nullable Admitted answer, StoreException.Kind kind, String failure) {
        static Result of(Admitted answer) {
            return new Result(answer, StoreException.Kind.UNKNOWN, "");
        }

        /** @param otherwise the kind of a failure that is not the store's */
        static Result of(Throwable thrown, StoreException.Kind otherwise) {
            Throwable cause = Futures.causeOf(thrown);
            return new Result(
                    null,
                    cause instanceof StoreException known ? known.kind() : otherwise,
                    String.valueOf(cause.getMessage()));
        }
    }
}
