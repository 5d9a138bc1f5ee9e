package dev.laneway.gateway.server;

import dev.laneway.benchmarks.rig.Load;
import dev.laneway.core.Laneway;
import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.lane.LaneView;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Via;
import dev.laneway.gateway.protocol.Shapes;
import dev.laneway.sdk.channel.Health;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One scrape. Each has a registry of its own, so lanes and channels that come and go need no bookkeeping. */
final class Metrics {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Laneway laneway;
    private final Tally tally;

    private Metrics(Laneway laneway, Tally tally) {
        this.laneway = laneway;
        this.tally = tally;
    }

    /** In Prometheus's text format. No label names a session or a person. */
    static String scrape(Laneway laneway, Tally tally, int clients) {
        Metrics metrics = new Metrics(laneway, tally);
        try {
            metrics.gauge("clients", "Connected gateway clients", clients);
            metrics.load();
            laneway.lanes().view().forEach(metrics::lane);
            metrics.outcomes();
            laneway.channels().forEach(metrics::channel);
            metrics.watchdog();
            metrics.process();
            return metrics.registry.scrape();
        } finally {
            metrics.registry.close();
        }
    }

    private void load() {
        Load load = laneway.load();
        gauge("sessions.busy", "Sessions with something waiting or running", load.busySessions());
        gauge("runs.live", "Runs in progress", load.liveRuns());
        gauge("messages.waiting", "Messages that no run has taken", load.waitingMessages());
        gauge(
                "store.writable",
                "0 while the store cannot write",
                laneway.storeTrouble().isEmpty() ? 1 : 0);
    }

    private void lane(LaneView lane) {
        String name = lane.name();
        long oldestMs =
                lane.waiters().stream().mapToLong(LaneView.Claim::ageMs).max().orElse(0);
        gauge("lane.limit", "Slots of a lane", lane.limit(), "lane", name);
        gauge("lane.active", "Slots in use", lane.active(), "lane", name);
        gauge("lane.depth", "Turns that wait for a slot", lane.waiting(), "lane", name);
        gauge("lane.oldest.wait.seconds", "Age of the oldest waiter", oldestMs / 1000.0, "lane", name);
        FunctionTimer.builder(
                        "laneway.lane.wait",
                        tally,
                        counts -> counts.laneStarts.of(name),
                        counts -> (double) counts.laneWaitMs.of(name),
                        TimeUnit.MILLISECONDS)
                .description("How long started turns waited for their lanes")
                .tags("lane", name)
                .register(registry);
    }

    private void outcomes() {
        for (MessageState state : MessageState.values()) {
            if (state.isOutcome()) {
                counter("messages", "Messages that ended", tally.outcomes.of(state), "outcome", state.id());
            }
        }
        for (MessageState state : List.of(MessageState.ANSWERED, MessageState.CANCELLED, MessageState.FAILED)) {
            counter("runs", "Runs that ended", tally.runs.of(state), "outcome", state.id());
        }
        String steers = "Steers that ended, by whether a live run took them";
        counter("steers", steers, tally.steers.of(Via.STEER), "result", "joined");
        counter("steers", steers, tally.steers.of(Via.FALLBACK), "result", "fell_back");
    }

    private void channel(String id, Health health) {
        gauge(
                "channel.healthy",
                "1 while a channel is healthy",
                health instanceof Health.Healthy ? 1 : 0,
                "channel",
                id);
        for (EngineEvent.Delivery.Result result : EngineEvent.Delivery.Result.values()) {
            long count = tally.deliveries.of(new Tally.Attempt(id, result));
            counter(
                    "deliveries",
                    "Tries to deliver, and replies given up on",
                    count,
                    "channel",
                    id,
                    "result",
                    Shapes.id(result));
        }
    }

    private void watchdog() {
        List<Diagnosis> findings = laneway.watchdog().findings();
        for (Diagnosis.Condition condition : Diagnosis.Condition.values()) {
            long now = findings.stream()
                    .filter(found -> found.condition() == condition)
                    .count();
            gauge(
                    "watchdog.sessions",
                    "Sessions in a condition at the last check",
                    now,
                    "condition",
                    Shapes.id(condition));
            counter(
                    "watchdog.findings",
                    "Findings that were logged",
                    tally.diagnoses.of(condition),
                    "condition",
                    Shapes.id(condition));
        }
        for (Diagnosis.Recovery recovery : List.of(Diagnosis.Recovery.ABORTED, Diagnosis.Recovery.RELEASED)) {
            counter(
                    "watchdog.recoveries",
                    "Runs aborted and lanes released",
                    tally.recoveries.of(recovery),
                    "recovery",
                    recovery.id());
        }
    }

    private void process() {
        new JvmMemoryMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
    }

    private void gauge(String name, String description, Number value, String... labels) {
        Gauge.builder("laneway." + name, () -> value)
                .description(description)
                .tags(labels)
                .register(registry);
    }

    private void counter(String name, String description, long count, String... labels) {
        // A meter holds its object weakly, so it is given one that outlives the scrape.
        FunctionCounter.builder("laneway." + name, tally, unused -> (double) count)
                .description(description)
                .tags(labels)
                .register(registry);
    }
}
