package dev.laneway.core.internal.shard;

import dev.laneway.core.api.Task;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.internal.queue.Run;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.session.Sessions;
import dev.laneway.core.internal.task.TaskDocuments;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.store.SessionRecord;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out the {@link SessionEndings} of a shard that lives here. */
final class ServedEndings implements SessionEndings.EndingCalls {
    private static final Reason ERASED = Reason.Code.STOPPED.because("an operator deleted its conversation");

    private final Shard shard;
    private final SessionServices node;
    private final TaskDocuments tasks;

    ServedEndings(Shard shard, SessionServices node, TaskDocuments tasks) {
        this.shard = shard;
        this.node = node;
        this.tasks = tasks;
    }

    @Override
    public CompletableFuture<Long> cut(String key, @Nullable String owner) {
        return change(key, (memory, transaction) -> {
            Sessions sessions = memory.sessions;
            SessionRecord old = sessions.state(transaction, key).record();
            // First, so that a turn which the cancellations let start is already in the new conversation.
            String fresh = sessions.freshConversation(key, old.override()).conversation();
            sessions.apply(
                    transaction,
                    key,
                    new SessionEvent.Reconfigured(
                            new SessionRecord(key, fresh, old.since(), old.override(), old.updatedAt())));
            memory.taskStore
                    .under(key)
                    .forEach(task -> memory.tasks.end(transaction, task.id(), Task.State.CANCELLED, ERASED));

            SessionEvent stop =
                    new SessionEvent.Stop(owner == null ? Requester.ADMIN : new Requester(owner, false), ERASED);
            Run run = sessions.apply(transaction, key, stop).state().run();
            // What subagents have reported, and a run of somebody else's, may have the erased words in them too.
            Stream.concat(
                            sessions.state(transaction, key).waiting().stream()
                                    .filter(entry -> !entry.message().isFromPeople())
                                    .map(Entry::number),
                            Stream.ofNullable(run)
                                    .filter(it -> it.record().conversation().equals(old.conversation()))
                                    .map(it -> it.id().number()))
                    .toList()
                    .forEach(number -> sessions.cancel(transaction, key, Requester.ADMIN, number));
            // A steer that was on offer to that run can be cancelled only now.
            sessions.apply(transaction, key, stop);
            sessions.expectErasure(key);
            return node.numbers.upcoming();
        });
    }

    @Override
    public CompletableFuture<Boolean> stoppedRunOver(String key) {
        return shard.loop
                .read(memory -> memory.liveRuns().in(key).filter(live -> !memory.sessions.isLive(live)))
                .thenCompose(stopped ->
                        node.endedConversations.over(stopped.orElse(null)).thenApply(over -> true));
    }

    @Override
    public CompletableFuture<Boolean> renew(SessionRecord of, OptionalLong quietSince) {
        return change(of.key(), (memory, transaction) -> {
            SessionState state = memory.sessions.state(transaction, of.key());
            SessionRecord record = state.record();
            if (!record.conversation().equals(of.conversation())) {
                return true;
            }
            boolean may = quietSince.isEmpty() || (state.isIdle() && record.updatedAt() < quietSince.getAsLong());
            if (may) {
                SessionRecord fresh = memory.sessions.freshConversation(of.key(), record.override());
                memory.sessions.apply(
                        transaction, of.key(), new SessionEvent.Reconfigured(fresh.updated(record.updatedAt())));
            }
            return may;
        });
    }

    @Override
    public CompletableFuture<Boolean> removeIfEmpty(String key) {
        return change(key, (memory, transaction) -> {
            if (!node.store.historyAfter(key, Long.MIN_VALUE, 1, 1).isEmpty()
                    || !memory.sessions.remove(transaction, key)) {
                return false;
            }
            SessionKey.taskOf(key).ifPresent(id -> transaction.write(tasks.ended.remove(Documents.key(id))));
            return true;
        });
    }

    private <T> CompletableFuture<T> change(String session, BiFunction<ShardMemory, Transaction, T> job) {
        return shard.loop.call(Subject.of(session), job);
    }
}
