package dev.laneway.core.internal.records;

import dev.laneway.core.api.Records;
import dev.laneway.core.api.Trace;
import dev.laneway.core.api.TurnedAway;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.shard.Shards;
import dev.laneway.core.internal.trace.TurnedAwayLog;
import dev.laneway.core.message.Requester;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.SessionSummary;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The engine's {@link Records}, and their hourly sweep. */
@Singleton
public final class StoredRecords implements Records {
    private static final Logger LOG = LoggerFactory.getLogger(StoredRecords.class);

    private final SessionServices node;
    private final Shards shards;
    private final Commits commits;
    private final TurnedAwayLog turnedAway;
    private final Traces traces;
    private final Provider<Erasure> erasures;
    private final Retention retention;
    private final Provider<RetentionPeriod> period;
    private final Threads threads;
    private final AtomicBoolean isSweeping = new AtomicBoolean();

    @Inject
    StoredRecords(
            SessionServices node,
            Shards shards,
            Commits commits,
            TurnedAwayLog turnedAway,
            Traces traces,
            Provider<Erasure> erasures,
            Retention retention,
            Provider<RetentionPeriod> period,
            Threads threads) {
        this.node = node;
        this.shards = shards;
        this.commits = commits;
        this.turnedAway = turnedAway;
        this.traces = traces;
        this.erasures = erasures;
        this.retention = retention;
        this.period = period;
        this.threads = threads;
    }

    public void restore() {
        turnedAway.restore();
    }

    /** Stores what is only in memory. Never blocks. */
    public void flush() {
        turnedAway.flush();
    }

    /** Removes what is too old. Never blocks. */
    public void sweep() {
        Optional<Duration> kept = period.get().value();
        shards.sweepTasks(kept);
        if (!isSweeping.getAndSet(true)) {
            threads.startVirtual("Sweeping the history", () -> {
                try {
                    node.endedConversations.sweep();
                    kept.ifPresent(length -> retention.deleteBefore(node.time.wallClock() - length.toMillis()));
                } catch (StoreException e) {
                    LOG.debug("Old history is left for the next sweep: {}", e.getMessage());
                } finally {
                    isSweeping.set(false);
                }
            });
        }
    }

    @Override
    public Optional<Trace> trace(long number) {
        return traces.of(number);
    }

    @Override
    public List<Trace> traces(String channel, String senderId, int limit) {
        return node.store.messagesOf(owner(channel, senderId), limit).stream()
                .flatMap(number -> traces.of(number).stream())
                .toList();
    }

    @Override
    public List<TurnedAway> turnedAway(String channel, String senderId) {
        return turnedAway.of(channel, senderId);
    }

    @Override
    public List<SessionSummary> find(List<String> keyPrefixes, String words, int offset, int limit) {
        return new SessionSearch(node.store, words).page(keyPrefixes, offset, limit);
    }

    @Override
    public List<HistoryItem> export(String session, long after, int limit, long characters) {
        return node.store.historyAfter(session, after, limit, characters);
    }

    @Override
    public Erased erase(String session) {
        return erasures.get().erase(List.of(session), null);
    }

    @Override
    public Erased eraseSender(String channel, String senderId) {
        String owner = owner(channel, senderId);
        turnedAway.removeIf(TurnedAwayLog.isOf(channel, senderId));
        // Waits until that is stored, also where there is nothing else to erase.
        CommitLoop.await(commits.attempt(transaction -> {}));
        return erasures.get().erase(node.store.sessionsOf(owner), owner);
    }

    private static String owner(String channel, String senderId) {
        return Requester.of(channel, senderId, false).owner();
    }
}
