package dev.laneway.core.internal.shard;

import dev.laneway.core.api.Task;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.internal.queue.Run;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.internal.run.LiveRun;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.session.Sessions;
import dev.laneway.core.internal.task.TaskDocuments;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.store.SessionRecord;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of an erasure and of retention that change a session, and so belong to its shard. Each blocks until it is stored. */
@Singleton
public final class SessionEndings {
    private static final Reason ERASED = Reason.Code.STOPPED.because("an operator deleted its conversation");

    private final Shards shards;
    private final SessionServices node;
    private final TaskDocuments tasks;

    @Inject
    SessionEndings(Shards shards, SessionServices node, TaskDocuments tasks) {
        this.shards = shards;
        this.node = node;
        this.tasks = tasks;
    }

    /**
     * Ends a session's conversation, its run and its subagents, and cancels the waiting messages that are to be erased.
     *
     * @param owner whose messages those are; null for everybody's
     */
    public Cut cut(String key, @Nullable String owner) {
        return shards.change(key, (memory, transaction) -> {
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
            LiveRun stopped = memory.liveRuns()
                    .in(key)
                    .filter(live -> !sessions.isLive(live))
                    .orElse(null);
            return new Cut(node.numbers.upcoming(), node.endedConversations.over(stopped));
        });
    }

    /**
     * Starts a fresh conversation in place of this one, and cancels nothing. Returns whether that one is over.
     *
     * @param quietSince if given, a session that has work or has answered since then is left alone
     */
    public boolean renew(SessionRecord of, OptionalLong quietSince) {
        return shards.change(of.key(), (memory, transaction) -> {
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

    /** Removes a session that has no work and no history, with the record of its task. Returns whether it is gone. */
    public boolean removeIfEmpty(String key) {
        return shards.change(key, (memory, transaction) -> {
            if (!node.store.historyAfter(key, Long.MIN_VALUE, 1, 1).isEmpty()
                    || !memory.sessions.remove(transaction, key)) {
                return false;
            }
            SessionKey.taskOf(key).ifPresent(id -> transaction.write(tasks.ended.remove(Documents.key(id))));
            return true;
        });
    }

    /**
     * Where a session was cut.
     *
     * @param before all that was stored until then has a smaller number
     * @param runOver completes once the run that was stopped can write no more
     */
    public record Cut(long before, CompletableFuture<?> runOver) {}
}
