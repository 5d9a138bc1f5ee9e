package dev.laneway.core.internal.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.core.api.TurnedAway;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.remote.Units;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Requester;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Notes what was never admitted, on any node. In a cluster the notes go to the node that keeps the counts once a second, so
 * that a flood costs few calls. They only explain, so those of a call that is lost are given up.
 */
@Singleton
public final class TurnedAwayLog {
    private static final int ID_LENGTH = 200;
    private static final long SEND_EVERY_MS = 1000;
    private static final int MOST_UNSENT = 2000;

    private final Peers peers;
    private final Timekeeper time;
    private final List<TurnedAway> unsent = new ArrayList<>();

    @Inject
    TurnedAwayLog(TurnedAwayCounts counts, Peers peers, Timekeeper time) {
        this.peers = peers;
        this.time = time;
        peers.serve(TurnedAwayCalls.class, unit -> counts);
    }

    /** Never blocks. */
    public synchronized void add(Route route, Sender sender, String id, TurnedAway.Cause cause) {
        if (unsent.size() == MOST_UNSENT) {
            return;
        }
        Instant now = Instant.ofEpochMilli(time.wallClock());
        unsent.add(new TurnedAway(route.channel(), cut(route.chat()), cut(sender.id()), cause, 1, now, now, cut(id)));
        if (!peers.isCluster()) {
            send();
        } else if (unsent.size() == 1) {
            time.after(SEND_EVERY_MS, this::send);
        }
    }

    /** Latest first. Blocks. */
    public List<TurnedAway> of(String channel, String senderId) {
        send();
        return CommitLoop.await(counts().of(person(channel, senderId)));
    }

    /** Blocks until that is stored. */
    public void forget(String channel, String senderId) {
        send();
        CommitLoop.await(counts().forget(person(channel, senderId)));
    }

    /** Blocks until that is stored. */
    public void forgetBefore(long wallClock) {
        CommitLoop.await(counts().forgetBefore(wallClock));
    }

    private synchronized void send() {
        if (!unsent.isEmpty()) {
            CompletableFuture<Void> unused = counts().add(List.copyOf(unsent));
            unsent.clear();
        }
    }

    private TurnedAwayCalls counts() {
        return peers.at(Units.ALL_RECORDS, TurnedAwayCalls.class);
    }

    private static Requester person(String channel, String senderId) {
        return Requester.of(channel, cut(senderId), false);
    }

    /** As a store gives it back, so that half of a surrogate pair cannot leave a row that no key in memory names. */
    private static String cut(String id) {
        return new String(Excerpts.oneLine(id, ID_LENGTH).getBytes(UTF_8), UTF_8);
    }
}
