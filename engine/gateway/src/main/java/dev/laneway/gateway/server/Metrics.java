package dev.laneway.gateway.server;

import com.google.common.collect.Maps;
import dev.laneway.core.Laneway;
import dev.laneway.core.api.InboxAdmin;
import dev.laneway.core.api.Load;
import dev.laneway.core.cluster.Activity;
import dev.laneway.core.cluster.Member;
import dev.laneway.core.cluster.NodeView;
import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.lane.LaneView;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Via;
import dev.laneway.gateway.protocol.Wire;
import dev.laneway.sdk.channel.Health;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The gateway's meters. No label names a session or a person. A node of a cluster counts its own work. */
final class Metrics {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<String, MultiGauge> gauges = new HashMap<>();
    private final Laneway laneway;
    private final Meter.MeterProvider<Counter> messages = counter("messages", "Messages that ended");
    private final Meter.MeterProvider<Counter> runs = counter("runs", "Runs that ended");
    private final Meter.MeterProvider<Counter> steers =
            counter("steers", "Steers that ended, by whether a live run took them");
    private final Meter.MeterProvider<Counter> deliveries =
            counter("deliveries", "Tries to deliver, and replies given up on");
    private final Meter.MeterProvider<Counter> findings = counter("watchdog.findings", "Findings that were logged");
    private final Meter.MeterProvider<Counter> recoveries =
            counter("watchdog.recoveries", "Runs aborted and lanes released");
    private final Meter.MeterProvider<Timer> laneWaits = Timer.builder("laneway.lane.wait")
            .description("How long started turns waited for their lanes")
            .withRegistry(registry);
    private final Lock scraping = new ReentrantLock();
    private boolean scrapedBefore;

    Metrics(Laneway laneway) {
        this.laneway = laneway;
    }

    void count(EngineEvent event) {
        if (event instanceof EngineEvent.MessageChanged(MessageStatus status)) {
            Via via = status.progress().via();
            if (status.state().isOutcome() && via != Via.COMMAND) {
                messages.withTag("outcome", status.state().id()).increment();
                // By the way that it ended, since a restart reports an open message again.
                if (via == Via.STEER || via == Via.FALLBACK) {
                    steers.withTag("result", via == Via.STEER ? "joined" : "fell_back")
                            .increment();
                }
            }
        } else if (event instanceof EngineEvent.RunStarted started) {
            laneWaits.withTag("lane", started.lane()).record(started.waitedMs(), TimeUnit.MILLISECONDS);
        } else if (event instanceof EngineEvent.RunEnded ended) {
            runs.withTag("outcome", ended.outcome().id()).increment();
        } else if (event instanceof EngineEvent.Delivery delivery) {
            deliveries(delivery.route().channel(), delivery.result()).increment();
        } else if (event instanceof EngineEvent.Diagnosed(Diagnosis found)) {
            findings.withTag("condition", Wire.id(found.condition())).increment();
            if (found.recovery() != Diagnosis.Recovery.NONE) {
                recoveries.withTag("recovery", found.recovery().id()).increment();
            }
        }
    }

    /** In Prometheus's text format. */
    String scrape(int clients) {
        scraping.lock();
        try {
            if (!scrapedBefore) {
                scrapedBefore = true;
                addWhatOnlyScrapesNeed();
            }
            gauge("clients", "Connected gateway clients", clients);
            Activity here = laneway.activityHere();
            load(here.load());
            lanes(here.lanes());
            channels();
            watchdog(here.findings());
            laneway.clusterShards().ifPresentOrElse(this::cluster, () -> inbox(account -> true));
            return registry.scrape();
        } finally {
            scraping.unlock();
        }
    }

    /** The JVM's meters load its management classes. A counter is shown at zero, so that its first rise is seen. */
    private void addWhatOnlyScrapesNeed() {
        new JvmMemoryMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
        Stream.of(MessageState.values())
                .filter(MessageState::isOutcome)
                .forEach(state -> messages.withTag("outcome", state.id()));
        Stream.of(MessageState.ANSWERED, MessageState.CANCELLED, MessageState.FAILED)
                .forEach(state -> runs.withTag("outcome", state.id()));
        Stream.of("joined", "fell_back").forEach(result -> steers.withTag("result", result));
        Stream.of(Diagnosis.Condition.values()).forEach(condition -> findings.withTag("condition", Wire.id(condition)));
        Stream.of(Diagnosis.Recovery.ABORTED, Diagnosis.Recovery.RELEASED)
                .forEach(recovery -> recoveries.withTag("recovery", recovery.id()));
    }

    private void load(Load load) {
        gauge("sessions.busy", "Sessions with something waiting or running", load.busySessions());
        gauge("runs.live", "Runs in progress", load.liveRuns());
        gauge("messages.waiting", "Messages that no run has taken", load.waitingMessages());
        gauge(
                "store.writable",
                "0 while the engine cannot work",
                laneway.storeTrouble().isEmpty() ? 1 : 0);
    }

    private void lanes(List<LaneView> lanes) {
        Function<LaneView, Tags> label = lane -> Tags.of("lane", lane.name());
        gauges("lane.limit", "Slots of a lane", lanes, label, LaneView::limit);
        gauges("lane.active", "Slots in use", lanes, label, LaneView::active);
        gauges("lane.depth", "Turns that wait for a slot", lanes, label, LaneView::waiting);
        gauges(
                "lane.oldest.wait.seconds",
                "Age of the oldest waiter",
                lanes,
                label,
                lane -> lane.waiters().stream()
                                .mapToLong(LaneView.Claim::ageMs)
                                .max()
                                .orElse(0)
                        / 1000.0);
        lanes.forEach(lane -> laneWaits.withTags(label.apply(lane)));
    }

    private void channels() {
        Map<String, Health> health = laneway.channels();
        gauges(
                "channel.healthy",
                "1 while a channel is healthy",
                health.keySet(),
                id -> Tags.of("channel", id),
                id -> health.get(id) instanceof Health.Healthy ? 1 : 0);
        for (EngineEvent.Delivery.Result result : EngineEvent.Delivery.Result.values()) {
            health.keySet().forEach(id -> deliveries(id, result));
        }
    }

    private void cluster(int shards) {
        List<NodeView> nodes = laneway.nodes();
        Optional<NodeView> self = nodes.stream().filter(NodeView::isSelf).findAny();
        List<String> accounts = self.map(NodeView::accounts).orElse(List.of());
        gauges(
                "cluster.nodes",
                "Nodes as this one sees them",
                List.of(Member.State.values()),
                state -> Tags.of("state", Wire.id(state)),
                state -> nodes.stream()
                        .filter(node -> node.member().state() == state)
                        .count());
        gauge(
                "cluster.nodes.differing",
                "Nodes with another version, or other plugins, agents or accounts",
                nodes.stream().filter(node -> !node.differences().isEmpty()).count());
        gauge("cluster.shards", "Shards of the cluster", shards);
        gauge(
                "cluster.shards.held",
                "Shards on this node",
                self.map(node -> node.shards().size()).orElse(0));
        gauge("cluster.accounts.held", "Accounts on this node", accounts.size());
        inbox(accounts::contains);
    }

    private void inbox(Predicate<String> isHere) {
        Map<String, InboxAdmin.Counts> counts = Maps.filterKeys(laneway.inbox().counts(), isHere::test);
        Function<Map.Entry<String, InboxAdmin.Counts>, Tags> label = inbox -> Tags.of("channel", inbox.getKey());
        gauges(
                "inbox.waiting",
                "Stored events that are not yet messages",
                counts.entrySet(),
                label,
                inbox -> inbox.getValue().waiting());
        gauges(
                "inbox.set.aside",
                "Stored events that could not be parsed",
                counts.entrySet(),
                label,
                inbox -> inbox.getValue().setAside());
    }

    private void watchdog(List<Diagnosis> found) {
        gauges(
                "watchdog.sessions",
                "Sessions in a condition at the last check",
                List.of(Diagnosis.Condition.values()),
                condition -> Tags.of("condition", Wire.id(condition)),
                condition -> found.stream()
                        .filter(finding -> finding.condition() == condition)
                        .count());
    }

    private Counter deliveries(String channel, EngineEvent.Delivery.Result result) {
        return deliveries.withTags("channel", channel, "result", Wire.id(result));
    }

    private Meter.MeterProvider<Counter> counter(String name, String description) {
        return Counter.builder("laneway." + name).description(description).withRegistry(registry);
    }

    private void gauge(String name, String description, Number value) {
        gauges(name, description, List.of(value), only -> Tags.empty(), only -> only);
    }

    /** Sets one series for each of the items, and removes those of lanes and channels that have gone. */
    private <T> void gauges(
            String name, String description, Collection<T> items, Function<T, Tags> label, Function<T, Number> value) {
        gauges.computeIfAbsent(
                        name,
                        first -> MultiGauge.builder("laneway." + name)
                                .description(description)
                                .register(registry))
                .register(
                        items.stream()
                                .map(item -> MultiGauge.Row.of(label.apply(item), value.apply(item)))
                                .toList(),
                        true);
    }
}
