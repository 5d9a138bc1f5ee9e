package dev.laneway.gateway.protocol;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Via;
import dev.laneway.core.time.Timekeeper;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The latest runs, with how long each waited and the steers that joined it. It keeps excerpts, never whole messages. */
final class Timeline {
    static final int RUNS_KEPT = 500;
    private static final int STEERS_KEPT = 20;

    private final Timekeeper time;
    private final LinkedHashMap<String, Span> live = new LinkedHashMap<>();
    private final Deque<Span> ended = new ArrayDeque<>();

    Timeline(Timekeeper time) {
        this.time = time;
    }

    synchronized void accept(EngineEvent event) {
        if (event instanceof EngineEvent.RunStarted started) {
            live.put(started.session(), new Span(started, time.wallClock()));
        } else if (event instanceof EngineEvent.RunEnded end) {
            end(end.session(), end.outcome());
        } else if (event instanceof EngineEvent.RunDeferred deferred) {
            end(deferred.session(), MessageState.WAITING);
        } else if (event instanceof EngineEvent.FellBehind || event instanceof EngineEvent.Missed) {
            live.clear();
        } else if (event instanceof EngineEvent.MessageChanged(MessageStatus status)
                && status.state() == MessageState.RUNNING
                && status.progress().via() == Via.STEER) {
            Span span = live.get(status.message().session());
            if (span != null && span.steerCount++ < STEERS_KEPT) {
                span.steers.add(Brief.of(status.message(), time.wallClock()));
            }
        }
    }

    private void end(String session, MessageState outcome) {
        Span span = live.remove(session);
        if (span != null) {
            span.endedAt = time.wallClock();
            span.outcome = outcome.id();
            ended.addFirst(span);
            if (ended.size() > RUNS_KEPT) {
                ended.removeLast();
            }
        }
    }

    /** Drops the ended runs of sessions that have been erased. */
    synchronized void forget(Set<String> sessions) {
        ended.removeIf(span -> sessions.contains(span.session));
    }

    synchronized Listing list(int limit) {
        return new Listing(
                time.wallClock(),
                Stream.concat(live.sequencedValues().reversed().stream(), ended.stream())
                        .limit(limit)
                        .map(Span::json)
                        .toList());
    }

    record Listing(long now, List<SpanJson> runs) {}

    record SpanJson(
            String runId,
            String sender,
            String text,
            long admittedAt,
            String sessionKey,
            long number,
            String lane,
            long laneWaitMs,
            long startedAt,
            boolean resumed,
            @Nullable Long endedAt,
            @Nullable String outcome,
            int steerCount,
            List<Brief> steers) {}

    /** @param joinedAt when its run took it */
    record Brief(String runId, String sender, String text, long admittedAt, long joinedAt) {
        static Brief of(Message message, long joinedAt) {
            return new Brief(
                    message.id(),
                    message.sender().name(),
                    message.content().excerpt(Wire.EXCERPT_LENGTH),
                    message.admittedAt(),
                    joinedAt);
        }
    }

    private static final class Span {
        private final String session;
        private final long number;
        private final Brief lead;
        private final String lane;
        private final long laneWaitMs;
        private final boolean resumed;
        private final List<Brief> steers = new ArrayList<>();
        private int steerCount;
        private long endedAt;
        private @Nullable String outcome;

        Span(EngineEvent.RunStarted started, long at) {
            session = started.session();
            number = started.run().number();
            lead = Brief.of(started.lead(), at);
            lane = started.lane();
            laneWaitMs = started.waitedMs();
            resumed = started.resumed();
        }

        SpanJson json() {
            return new SpanJson(
                    lead.runId(),
                    lead.sender(),
                    lead.text(),
                    lead.admittedAt(),
                    session,
                    number,
                    lane,
                    laneWaitMs,
                    lead.joinedAt(),
                    resumed,
                    Wire.unlessZero(endedAt),
                    outcome,
                    steerCount,
                    List.copyOf(steers));
        }
    }
}
