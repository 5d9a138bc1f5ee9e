package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.lane.LaneView;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.gateway.home.Installation;
import dev.laneway.sdk.channel.Health;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
        methods.immediate("health", call -> health());
        methods.blocking(
                "status",
                call -> call.identity().isAdmin() ? status() : new Basics(Installation.version(), uptimeMs()));
        methods.forAdmin(
                "lanes.list",
                call -> Map.of(
                        "lanes", laneway.lanes().view().stream().map(Lane::of).toList()));
        methods.forAdmin("queue.list", methods.large(this::queues));
        methods.forAdmin("timeline.list", call -> timeline.list(call.params().limit(100, Timeline.RUNS_KEPT)));
        methods.forAdmin("live.subscribe", call -> watch(call, true));
        methods.forAdmin("live.unsubscribe", call -> watch(call, false));
    }

    long uptimeMs() {
        return time.now() - startedAt;
    }

    Map<String, Boolean> health() {
        return Map.of("ok", laneway.storeTrouble().isEmpty());
    }

    private Status status() {
        var load = laneway.load();
        return new Status(
                Installation.version(),
                uptimeMs(),
                laneway.setup().runtimeOf(Identity.CHANNEL),
                laneway.setup().agents().entrySet().stream()
                        .map(agent -> new Agent(agent.getKey(), agent.getValue()))
                        .toList(),
                ReloadMethods.fileState(laneway),
                new Load(load.busySessions(), load.liveRuns(), load.waitingMessages()),
                laneway.storeTrouble().orElse(null),
                laneway.setup().plugins().stream().map(PluginJson::of).toList(),
                laneway.channels().entrySet().stream()
                        .map(entry -> Channel.of(entry.getKey(), entry.getValue()))
                        .toList(),
                laneway.inbox().counts().entrySet().stream()
                        .map(entry -> new InboxJson(
                                entry.getKey(),
                                entry.getValue().waiting(),
                                entry.getValue().setAside()))
                        .toList(),
                diagnoses(laneway.watchdog().findings()),
                diagnoses(laneway.watchdog().recoveries()));
    }

    private static List<DiagnosisJson> diagnoses(List<Diagnosis> all) {
        return all.stream()
                .map(found -> DiagnosisJson.of(found.session(), found))
                .toList();
    }

    private Queues queues(Call call) {
        Optional<String> named = call.params().optionalText("sessionKey").map(call.identity()::engineKey);
        int limit = call.params().limit(100, 1000);
        List<SessionView> busy = named.isPresent()
                ? laneway.session(named.get()).filter(view -> !view.open().isEmpty()).stream()
                        .toList()
                : laneway.busySessions("", limit + 1);
        int messages = named.isPresent() ? Integer.MAX_VALUE : MESSAGES_LISTED;
        return new Queues(
                busy.stream()
                        .limit(limit)
                        .map(view -> SessionQueue.of(view, messages))
                        .toList(),
                busy.size() > limit);
    }

    private Map<String, Boolean> watch(Call call, boolean wanted) {
        audience.watchLive(call.client(), wanted);
        return Map.of("subscribed", wanted);
    }

    private record Basics(String version, long uptimeMs) {}

    private record Status(
            String version,
            long uptimeMs,
            String runtime,
            List<Agent> agents,
            ReloadMethods.FileState config,
            Load load,
            @Nullable String storeTrouble,
            List<PluginJson> plugins,
            List<Channel> channels,
            List<InboxJson> inbox,
            List<DiagnosisJson> findings,
            List<DiagnosisJson> recoveries) {}

    private record Agent(String id, String runtime) {}

    private record Load(long busySessions, long liveRuns, long waitingMessages) {}

    private record InboxJson(String channel, int waiting, int setAside) {}

    private record Queues(List<SessionQueue> sessions, boolean hasMore) {}

    private record SessionQueue(
            String sessionKey,
            @Nullable Run run,
            int open,
            List<StateJson> messages,
            @Nullable DiagnosisJson diagnosis) {
        static SessionQueue of(SessionView view, int limit) {
            return new SessionQueue(
                    view.key(),
                    view.run().map(Run::of).orElse(null),
                    view.open().size(),
                    view.open().stream()
                            .limit(limit)
                            .map(status -> StateJson.of(
                                    Reader.of(Identity.ADMIN, view.key()),
                                    status,
                                    status.message().content().excerpt(Wire.EXCERPT_LENGTH)))
                            .toList(),
                    DiagnosisJson.of(view.key(), view));
        }
    }

    private record Run(
            String runId,
            long number,
            String runtime,
            String lane,
            long ageMs,
            @Nullable String activity) {
        static Run of(SessionView.ActiveRun run) {
            return new Run(
                    run.id().leadId(),
                    run.id().number(),
                    run.runtime(),
                    run.lane(),
                    run.ageMs(),
                    Wire.unlessEmpty(run.activity()));
        }
    }

    private record Lane(String name, int limit, int active, int waiting, List<Claim> holders, List<Claim> waiters) {
        static Lane of(LaneView lane) {
            return new Lane(
                    lane.name(),
                    lane.limit(),
                    lane.active(),
                    lane.waiting(),
                    Claim.all(lane.holders()),
                    Claim.all(lane.waiters()));
        }
    }

    private record Claim(String label, long ageMs) {
        static List<Claim> all(List<LaneView.Claim> claims) {
            return claims.stream()
                    .map(claim -> new Claim(claim.label(), claim.ageMs()))
                    .toList();
        }
    }

    private record Channel(
            String id, String health, @Nullable String detail) {
        static Channel of(String id, Health health) {
            return switch (health) {
                case Health.Healthy healthy -> new Channel(id, "healthy", null);
                case Health.Degraded(String detail) -> new Channel(id, "degraded", detail);
                case Health.Disconnected(String detail) -> new Channel(id, "disconnected", detail);
                case Health.Failed(String detail) -> new Channel(id, "failed", detail);
            };
        }
    }
}
