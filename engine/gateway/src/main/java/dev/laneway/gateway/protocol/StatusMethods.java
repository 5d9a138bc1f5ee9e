package dev.laneway.gateway.protocol;

import dev.laneway.benchmarks.rig.Load;
import dev.laneway.core.Laneway;
import dev.laneway.core.lane.LaneView;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.gateway.home.Installation;
import dev.laneway.sdk.channel.Health;
import java.util.List;
import java.util.Optional;

/** The methods that show an operator what the engine is doing. */
final class StatusMethods {
    private static final int MESSAGES_LISTED = 100;

    private final Laneway laneway;
    private final Timeline timeline;
    private final Audience audience;
    private final Timekeeper time;
    private final long startedAt;

    StatusMethods(Laneway laneway, Timeline timeline, Audience audience, Timekeeper time) {
        this.laneway = laneway;
        this.timeline = timeline;
        this.audience = audience;
        this.time = time;
        startedAt = time.now();
    }

    void addTo(Methods methods) {
        methods.immediate("health", call -> health().node());
        methods.blocking("status", call -> call.identity().isAdmin() ? status() : basics());
        methods.forAdmin(
                "lanes.list",
                call -> new Payload().withAll("lanes", laneway.lanes().view(), StatusMethods::lane));
        methods.forAdmin("queue.list", this::queues);
        methods.forAdmin("timeline.list", call -> timeline.list(call.params().limit(100, Timeline.RUNS_KEPT)));
        methods.forAdmin("live.subscribe", call -> watch(call, true));
        methods.forAdmin("live.unsubscribe", call -> watch(call, false));
    }

    long uptimeMs() {
        return time.now() - startedAt;
    }

    Payload health() {
        return new Payload().with("ok", laneway.storeTrouble().isEmpty());
    }

    private Payload basics() {
        return new Payload().with("version", Installation.version()).with("uptimeMs", uptimeMs());
    }

    private Payload status() {
        Load load = laneway.load();
        return basics().with("runtime", laneway.setup().runtimeOf(Identity.CHANNEL))
                .with(
                        "load",
                        new Payload()
                                .with("busySessions", load.busySessions())
                                .with("liveRuns", load.liveRuns())
                                .with("waitingMessages", load.waitingMessages()))
                .with("storeTrouble", laneway.storeTrouble().orElse(null))
                .withAll("plugins", laneway.setup().plugins(), Shapes::plugin)
                .withAll("channels", laneway.channels().entrySet(), entry -> channel(entry.getKey(), entry.getValue()))
                .withAll("findings", laneway.watchdog().findings(), found -> Shapes.diagnosis(found.session(), found))
                .withAll("recoveries", laneway.watchdog().recoveries(), done -> Shapes.diagnosis(done.session(), done));
    }

    private Payload queues(Call call) {
        Optional<String> named = call.params().optionalText("sessionKey").map(call.identity()::engineKey);
        int limit = call.params().limit(100, 1000);
        List<SessionView> busy = named.isPresent()
                ? laneway.session(named.get()).filter(view -> !view.open().isEmpty()).stream()
                        .toList()
                : laneway.busySessions("", limit + 1);
        int messages = named.isPresent() ? Integer.MAX_VALUE : MESSAGES_LISTED;
        return new Payload()
                .withAll("sessions", busy.stream().limit(limit).toList(), view -> queue(view, messages))
                .with("hasMore", busy.size() > limit);
    }

    private Payload watch(Call call, boolean wanted) {
        audience.watchLive(call.client(), wanted);
        return new Payload().with("subscribed", wanted);
    }

    private static Payload queue(SessionView view, int limit) {
        return new Payload()
                .with("sessionKey", view.key())
                .with("run", view.run().map(StatusMethods::run).orElse(null))
                .with("open", view.open().size())
                .withAll(
                        "messages",
                        view.open().stream().limit(limit).toList(),
                        status -> Shapes.withFiles(Shapes.state(view.key(), status), status.message())
                                .with("text", status.message().content().excerpt(Shapes.EXCERPT_LENGTH)))
                .with("diagnosis", Shapes.diagnosisOf(view.key(), view));
    }

    private static Payload run(SessionView.ActiveRun run) {
        return new Payload()
                .with("runId", run.id().leadId())
                .with("number", run.id().number())
                .with("runtime", run.runtime())
                .with("lane", run.lane())
                .with("ageMs", run.ageMs())
                .unlessEmpty("activity", run.activity());
    }

    private static Payload lane(LaneView lane) {
        return new Payload()
                .with("name", lane.name())
                .with("limit", lane.limit())
                .with("active", lane.active())
                .with("waiting", lane.waiting())
                .withAll("holders", lane.holders(), StatusMethods::claim)
                .withAll("waiters", lane.waiters(), StatusMethods::claim);
    }

    private static Payload claim(LaneView.Claim claim) {
        return new Payload().with("label", claim.label()).with("ageMs", claim.ageMs());
    }

    private static Payload channel(String id, Health health) {
        Payload channel = new Payload().with("id", id);
        return switch (health) {
            case Health.Healthy healthy -> channel.with("health", "healthy");
            case Health.Degraded(String detail) ->
                channel.with("health", "degraded").with("detail", detail);
            case Health.Disconnected(String detail) ->
                channel.with("health", "disconnected").with("detail", detail);
            case Health.Failed(String detail) ->
                channel.with("health", "failed").with("detail", detail);
        };
    }
}
