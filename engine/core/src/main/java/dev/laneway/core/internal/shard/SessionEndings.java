package dev.laneway.core.internal.shard;

import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.task.TaskDocuments;
import dev.laneway.core.store.SessionRecord;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The steps of an erasure and of retention that change a session, and so belong to its shard. Each blocks until it is stored. */
@Singleton
public final class SessionEndings {
    private final HeldShards shards;
    private final ShardRouter router;

    @Inject
    SessionEndings(HeldShards shards, ShardRouter router, SessionServices node, TaskDocuments tasks) {
        this.shards = shards;
        this.router = router;
        shards.serve(EndingCalls.class, shard -> new ServedEndings(shard, node, tasks));
    }

    /**
     * Ends a session's conversation, its run and its subagents, and cancels the waiting messages that are to be erased.
     *
     * @param owner whose messages those are; null for everybody's
     */
    public Cut cut(String key, @Nullable String owner) {
        long before = CommitLoop.await(call(key, calls -> calls.cut(key, owner)));
        return new Cut(before, call(key, calls -> calls.stoppedRunOver(key)));
    }

    /**
     * Starts a fresh conversation in place of this one, and cancels nothing. Returns whether that one is over.
     *
     * @param quietSince if given, a session that has work or has answered since then is left alone
     */
    public boolean renew(SessionRecord of, OptionalLong quietSince) {
        return CommitLoop.await(call(of.key(), calls -> calls.renew(of, quietSince)));
    }

    /** Removes a session that has no work and no history, with the record of its task. Returns whether it is gone. */
    public boolean removeIfEmpty(String key) {
        return CommitLoop.await(call(key, calls -> calls.removeIfEmpty(key)));
    }

    private <T> CompletableFuture<T> call(String session, Function<EndingCalls, CompletableFuture<T>> call) {
        return router.repeatable(shards.indexOf(session), EndingCalls.class, call);
    }

    /**
     * Where a session was cut.
     *
     * @param before all that was stored until then has a smaller number
     * @param runOver completes once the run that was stopped can write no more
     */
    public record Cut(long before, CompletableFuture<?> runOver) {}

    /** The same steps, as a shard is asked for them. Each may be taken twice. */
    interface EndingCalls {
        /** Gives {@link Cut#before}. */
        CompletableFuture<Long> cut(String key, @Nullable String owner);

        CompletableFuture<Boolean> stoppedRunOver(String key);

        CompletableFuture<Boolean> renew(SessionRecord of, OptionalLong quietSince);

        CompletableFuture<Boolean> removeIfEmpty(String key);
    }
}
