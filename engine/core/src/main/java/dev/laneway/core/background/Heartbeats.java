package dev.laneway.core.background;

import dev.laneway.core.admission.Intake;
import dev.laneway.core.admission.KnownRoutes;
import dev.laneway.core.commit.CommitLoop;
import dev.laneway.core.commit.Transaction;
import dev.laneway.core.lane.LaneNames;
import dev.laneway.core.lane.LaneScheduler;
import dev.laneway.core.message.Origin;
import dev.laneway.core.session.Sessions;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.runtime.TurnMessage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Prompts the agent on a timer, but only when that keeps nobody waiting. */
@Singleton
public final class Heartbeats {
    /** The session of a heartbeat whose chat has never written. */
    static final String SESSION_OF_UNKNOWN_CHAT = "agent:main:heartbeat";

    /** The session of a heartbeat that has no route. */
    private static final String MAIN_SESSION = "agent:main:main";

    private static final Logger LOG = LoggerFactory.getLogger(Heartbeats.class);
    private static final Intake.Placement MAIN = new Intake.Placement(List.of(LaneNames.MAIN), null);

    private final BackgroundSettings settings;
    private final Sessions sessions;
    private final Intake intake;
    private final KnownRoutes routes;
    private final LaneScheduler lanes;
    private final CommitLoop loop;
    private final Timekeeper time;
    private volatile boolean closed;

    @Inject
    Heartbeats(
            BackgroundSettings settings,
            Sessions sessions,
            Intake intake,
            KnownRoutes routes,
            LaneScheduler lanes,
            CommitLoop loop,
            Timekeeper time) {
        this.settings = settings;
        this.sessions = sessions;
        this.intake = intake;
        this.routes = routes;
        this.lanes = lanes;
        this.loop = loop;
        this.time = time;
    }

    public void start() {
        settings.heartbeat.ifPresent(heartbeat -> time.after(heartbeat.every().toMillis(), () -> {
            if (!closed) {
                start();
                CompletableFuture<Void> unused = loop.attempt(transaction -> beat(transaction, heartbeat));
            }
        }));
    }

    public void close() {
        closed = true;
    }

    private void beat(Transaction transaction, BackgroundSettings.Heartbeat heartbeat) {
        Route target = heartbeat.deliverTo();
        KnownRoutes.Known place = target == null
                ? new KnownRoutes.Known(Route.of("heartbeat", MAIN_SESSION), MAIN_SESSION, Set.of())
                : routes.like(target).orElseGet(() -> new KnownRoutes.Known(target, SESSION_OF_UNKNOWN_CHAT, Set.of()));
        if (!sessions.state(transaction, place.session()).isIdle() || !lanes.hasRoom(LaneNames.MAIN)) {
            LOG.debug("A heartbeat is skipped, because its session or the main lane is busy");
            return;
        }
        Origin origin = new Origin(
                place.route(), Origin.HEARTBEAT, TurnMessage.Role.ENGINE, place.owners(), false, target != null);
        intake.prompt(transaction, place.session(), origin, heartbeat.prompt(), MAIN);
    }
}
