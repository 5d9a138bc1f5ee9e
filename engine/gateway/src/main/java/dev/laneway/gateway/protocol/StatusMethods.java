package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.api.OutboxAdmin;
import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.lane.LaneView;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.gateway.home.Installation;
import dev.laneway.sdk.channel.Health;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The methods that show an operator what the engine is doing. */
final class StatusMethods {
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
        OptionalInt shards = laneway.clusterShards();
        return new Status(
                Installation.version(),
                uptimeMs(),
                time.wallClock(),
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
                laneway.outbox().counts(),
                new Requests(
                        laneway.questions().list().size(),
                        laneway.pairing().pending().size()),
                laneway.watchdog().outages().stream()
                        .map(it -> new Outage(it.runtime(), it.since().toEpochMilli(), it.reason()))
                        .toList(),
                diagnoses(laneway.watchdog().findings()),
                diagnoses(laneway.watchdog().recoveries()),
                shards.isPresent() ? shards.getAsInt() : null,
                shards.isPresent() ? laneway.nodes().stream().map(NodeJson::of).toList() : null);
    }

    private static List<DiagnosisJson> diagnoses(List<Diagnosis> all) {
        return all.stream()
                .map(found -> DiagnosisJson.of(found.session(), found))
                .toList();
    }

    private Map<String, Boolean> watch(Call call, boolean wanted) {
        audience.watchLive(call.client(), wanted);
        return Map.of("subscribed", wanted);
    }

    private record Basics(String version, long uptimeMs) {}

    private record Status(
            String version,
            long uptimeMs,
            long now,
            String runtime,
            List<Agent> agents,
            ReloadMethods.FileState config,
            Load load,
            @Nullable String storeTrouble,
            List<PluginJson> plugins,
            List<Channel> channels,
            List<InboxJson> inbox,
            OutboxAdmin.Counts outbox,
            Requests requests,
            List<Outage> outages,
            List<DiagnosisJson> findings,
            List<DiagnosisJson> recoveries,
            @Nullable Integer shards,
            @Nullable List<NodeJson> nodes) {}

    private record Agent(String id, String runtime) {}

    private record Load(long busySessions, long liveRuns, long waitingMessages) {}

    private record InboxJson(String channel, int waiting, int setAside) {}

    private record Outage(String runtime, long since, String reason) {}

    private record Requests(int questions, int pairings) {}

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
