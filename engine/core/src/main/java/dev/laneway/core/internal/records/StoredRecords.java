package dev.laneway.core.internal.records;

import dev.laneway.core.api.Records;
import dev.laneway.core.api.Trace;
import dev.laneway.core.api.TurnedAway;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.trace.TurnedAwayLog;
import dev.laneway.core.message.Requester;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.SessionSummary;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** The engine's {@link Records}. */
@Singleton
public final class StoredRecords implements Records {
    private final SessionServices node;
    private final TurnedAwayLog turnedAway;
    private final Traces traces;
    private final Provider<Erasure> erasures;

    @Inject
    StoredRecords(SessionServices node, TurnedAwayLog turnedAway, Traces traces, Provider<Erasure> erasures) {
        this.node = node;
        this.turnedAway = turnedAway;
        this.traces = traces;
        this.erasures = erasures;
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
    public List<SessionSummary> find(List<String> keyPrefixes, String words, boolean withTasks, int offset, int limit) {
        return new SessionSearch(node.store, words, withTasks).page(keyPrefixes, offset, limit);
    }

    @Override
    public Optional<SessionSummary> summary(String session) {
        return node.store.summary(session);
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
        turnedAway.forget(channel, senderId);
        return erasures.get().erase(node.store.sessionsOf(owner), owner);
    }

    private static String owner(String channel, String senderId) {
        return Requester.of(channel, senderId, false).owner();
    }
}
