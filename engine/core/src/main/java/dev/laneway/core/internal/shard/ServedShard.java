package dev.laneway.core.internal.shard;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.api.Task;
import dev.laneway.core.internal.admission.Prepared;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.queue.Cancellations;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageStatus;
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
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Turns the calls to a shard that lives here into jobs of its loop. */
final class ServedShard implements ShardCalls {
    private final Shard shard;

    ServedShard(Shard shard) {
        this.shard = shard;
    }

    @Override
    public CompletableFuture<List<Result>> admit(List<Attempt> attempts) {
        List<CompletableFuture<Result>> results = attempts.stream()
                .map(attempt -> admit(attempt)
                        .thenApply(Result::of)
                        .exceptionally(failure -> Result.of(failure, StoreException.Kind.REJECTED)))
                .toList();
        return Futures.valuesOf(results);
    }

    private CompletableFuture<Admitted> admit(Attempt attempt) {
        CompletableFuture<Admitted> answer = shard.admit(attempt.prepared());
        return attempt.inDoubtSince() == 0
                ? answer
                : answer.thenCompose(admitted -> admitted instanceof Admitted.Duplicate duplicate
                        ? shard.loop.read(memory -> asItsOwn(memory, attempt, duplicate))
                        : CompletableFuture.completedFuture(admitted));
    }

    /**
     * A message with the same id and text that was admitted since the first try was sent is that try, and no duplicate. The
     * clocks get no slack: a try that is taken for a duplicate is still told its state, but a quick repeat that is taken for
     * new would wait for events that have passed.
     */
    private static Admitted asItsOwn(ShardMemory memory, Attempt attempt, Admitted.Duplicate duplicate) {
        Prepared sent = attempt.prepared();
        return memory.intake
                .admittedAs(sent)
                .filter(entry -> duplicate.sameInput()
                        && entry.message().session().equals(sent.session())
                        && entry.message().admittedAt() >= attempt.inDoubtSince())
                .<Admitted>map(entry -> new Admitted.Stored(memory.views.of(sent.session()).stream()
                        .flatMap(view -> view.open().stream())
                        .filter(open -> open.entry().number() == entry.number())
                        .findAny()
                        .orElseGet(() -> new MessageStatus(entry, 0))))
                .orElse(duplicate);
    }

    @Override
    public CompletableFuture<Void> expectPart(String session, SessionEvent.AlbumExpected part) {
        return shard.loop.post(
                Subject.of(session), (memory, transaction) -> memory.sessions.apply(transaction, session, part));
    }

    @Override
    public CompletableFuture<Boolean> edit(Message stored, String id, boolean isLimited, String words) {
        return change(
                stored.session(),
                (memory, transaction) -> memory.intake.edits().edit(transaction, stored, id, isLimited, words));
    }

    @Override
    public CompletableFuture<Boolean> refuseEdit(Message stored, Reason reason) {
        return change(
                stored.session(), (memory, transaction) -> memory.intake.edits().refuse(transaction, stored, reason));
    }

    @Override
    public CompletableFuture<Boolean> delete(Message stored, String id) {
        return change(
                stored.session(), (memory, transaction) -> memory.intake.edits().delete(transaction, stored, id));
    }

    @Override
    public CompletableFuture<Optional<Cancellation.Verdict>> cancel(
            String session, CancelTarget target, Requester requester) {
        return change(session, (memory, transaction) -> {
            SessionState state = memory.sessions.state(transaction, session);
            return state.open()
                    .filter(entry -> target.names(entry.message()))
                    .findFirst()
                    .map(entry -> Cancellations.hasChanged(state, requester, entry, target.seen())
                            ? Optional.<Cancellation.Verdict>empty()
                            : Optional.of(memory.sessions.cancel(transaction, session, requester, entry.number())))
                    .orElse(Optional.of(Cancellation.Verdict.UNKNOWN));
        });
    }

    @Override
    public CompletableFuture<Optional<Stopped>> stop(
            String session, Requester requester, Reason reason, @Nullable Seen seen) {
        return change(
                session,
                (memory, transaction) -> seen != null
                                && Cancellations.hasChanged(
                                        memory.sessions.state(transaction, session), requester, seen)
                        ? Optional.empty()
                        : Optional.of(memory.tasks.stop(transaction, session, requester, reason)));
    }

    @Override
    public CompletableFuture<Optional<SessionView>> view(String session) {
        return shard.loop.read(memory -> memory.views.of(session));
    }

    @Override
    public CompletableFuture<Boolean> cancelTask(String session, long id) {
        return change(
                session,
                (memory, transaction) -> memory.tasks.end(transaction, id, Task.State.CANCELLED, Reason.CANCELLED));
    }

    @Override
    public CompletableFuture<Boolean> sweepTasks(Optional<Duration> retention) {
        return change(null, (memory, transaction) -> memory.taskStore.sweep(transaction, memory.views, retention));
    }

    private <T> CompletableFuture<T> change(@Nullable String session, BiFunction<ShardMemory, Transaction, T> job) {
        return shard.loop.call(Subject.of(session), job);
    }
}
