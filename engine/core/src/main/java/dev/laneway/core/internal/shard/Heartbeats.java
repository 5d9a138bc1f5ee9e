package dev.laneway.core.internal.shard;

import dev.laneway.core.internal.background.BackgroundSettings;
import dev.laneway.core.internal.background.PostRecorder;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.internal.lane.LaneScheduler;
import dev.laneway.core.internal.session.KnownRoutes;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Placement;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.time.Threads;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.runtime.TurnMessage;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Prompts the agent on a timer, but only when that keeps nobody waiting. */
@Singleton
public final class Heartbeats {
    private static final Logger LOG = LoggerFactory.getLogger(Heartbeats.class);
    private static final Placement MAIN = new Placement(List.of(LaneNames.MAIN), null);

    /** The session of a heartbeat that has no route. */
    private static final String MAIN_SESSION = SessionKey.ofMainAgent("main").value();

    private final Provider<BackgroundSettings> settings;
    private final HeldShards shards;
    private final SessionServices node;
    private final LaneScheduler lanes;
    private final Threads threads;
    private final AtomicInteger rounds = new AtomicInteger();
    private volatile boolean closed;

    @Inject
    Heartbeats(
            Provider<BackgroundSettings> settings,
            HeldShards shards,
            SessionServices node,
            LaneScheduler lanes,
            Threads threads) {
        this.settings = settings;
        this.shards = shards;
        this.node = node;
        this.lanes = lanes;
        this.threads = threads;
    }

    /** Begins to beat by the settings in force, in place of any earlier ones. */
    public void start() {
        int round = rounds.incrementAndGet();
        settings.get().heartbeat.ifPresent(heartbeat -> beatLater(heartbeat, round));
    }

    private void beatLater(BackgroundSettings.Heartbeat heartbeat, int round) {
        node.time.after(heartbeat.every().toMillis(), () -> {
            if (!closed && round == rounds.get()) {
                beatLater(heartbeat, round);
                threads.startVirtual("A heartbeat", () -> beat(heartbeat));
            }
        });
    }

    public void close() {
        closed = true;
    }

    private void beat(BackgroundSettings.Heartbeat heartbeat) {
        Route target = heartbeat.deliverTo();
        KnownRoutes.Known place = target == null
                ? new KnownRoutes.Known(Route.of("heartbeat", MAIN_SESSION), MAIN_SESSION, Set.of())
                : node.routes
                        .like(target)
                        .map(known -> new KnownRoutes.Known(known.route(), lastUsed(known.session()), known.owners()))
                        .orElseGet(() -> new KnownRoutes.Known(target, PostRecorder.SESSION_OF_UNKNOWN_CHAT, Set.of()));
        Origin origin = new Origin(
                place.route(), Origin.HEARTBEAT, TurnMessage.Role.ENGINE, place.owners(), false, target != null);
        // Every node has the timer, and only the one with the session acts on it.
        Shard shard = shards.find(shards.indexOf(place.session())).orElse(null);
        if (shard == null) {
            return;
        }
        var unused = shard.loop.call(Subject.of(place.session()), (memory, transaction) -> {
            boolean isFree =
                    memory.sessions.state(transaction, place.session()).isIdle() && lanes.hasRoom(LaneNames.MAIN);
            if (isFree) {
                memory.prompts.add(transaction, place.session(), origin, heartbeat.prompt(), MAIN);
            } else {
                LOG.debug("A heartbeat is skipped, because its session or the main lane is busy");
            }
            return isFree;
        });
    }

    /** A chat has a session with each agent that it has been bound to, and only the newest of them is remembered. */
    private String lastUsed(String remembered) {
        String agent = SessionKey.agentOf(remembered);
        String ofMain = agent.equals(SessionKey.MAIN_AGENT)
                ? remembered
                : SessionKey.prefixOf(SessionKey.MAIN_AGENT)
                        + remembered.substring(SessionKey.prefixOf(agent).length());
        return Stream.concat(Stream.of(SessionKey.MAIN_AGENT), node.runtimes.namedAgents().stream())
                .flatMap(each -> node.store.session(SessionKey.forAgent(each, ofMain)).stream())
                .max(Comparator.comparingLong(SessionRecord::updatedAt))
                .map(SessionRecord::key)
                .orElse(ofMain);
    }
}
