package dev.laneway.core;

import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.internal.channel.Channels;
import dev.laneway.core.internal.channel.Outcomes;
import dev.laneway.core.internal.channel.Pairing;
import dev.laneway.core.internal.channel.Revocations;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Numbers;
import dev.laneway.core.internal.delivery.Outbox;
import dev.laneway.core.internal.delivery.Presence;
import dev.laneway.core.internal.delivery.ReplyFiles;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.inbox.Inboxes;
import dev.laneway.core.internal.lane.AllLanes;
import dev.laneway.core.internal.listener.PluginListeners;
import dev.laneway.core.internal.precedence.PrecedenceChain;
import dev.laneway.core.internal.question.Questions;
import dev.laneway.core.internal.records.RecordKeeper;
import dev.laneway.core.internal.records.StoredRecords;
import dev.laneway.core.internal.remote.EventExchange;
import dev.laneway.core.internal.remote.Nodes;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.run.Outages;
import dev.laneway.core.internal.session.SessionSettings;
import dev.laneway.core.internal.shard.Admissions;
import dev.laneway.core.internal.shard.CronTimers;
import dev.laneway.core.internal.shard.Heartbeats;
import dev.laneway.core.internal.shard.HeldShards;
import dev.laneway.core.internal.shard.OutageTries;
import dev.laneway.core.internal.shard.Shards;
import dev.laneway.core.internal.shard.StuckSessionChecks;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The parts of one engine, and the order in which they open, start and stop. */
final class Node {
    private static final Logger LOG = LoggerFactory.getLogger(Node.class);
    private static final Duration SWEEP_EVERY = Duration.ofHours(1);

    /** For each step of a stop that waits on a plugin or a listener. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** Longer, since a channel may still be storing what its platform has pushed. */
    private static final Duration PATIENCE_WITH_CHANNELS = Duration.ofSeconds(10);

    final Store store;
    final Threads threads;
    final EventStream events;
    final Shards shards;
    final HeldShards held;
    final SessionSettings settings;
    final Numbers numbers;
    final AllLanes lanes;
    final Channels channels;
    final Inboxes inboxes;
    final Outcomes outcomes;
    final Outbox outbox;
    final Questions questions;
    final ReplyFiles files;
    final StoredRecords records;
    final Pairing pairing;
    final Revocations revocations;
    final CronTimers cron;
    final StuckSessionChecks watchdog;
    final Outages outages;

    final Nodes nodes;
    final EventExchange exchange;
    final Peers peers;
    private final RecordKeeper keeper;
    private final Admissions admissions;
    final Timekeeper time;
    private final Commits commits;
    private final Presence presence;
    private final PluginListeners listeners;
    private final Heartbeats heartbeats;
    private final OutageTries outageTries;
    private final PrecedenceChain precedence;
    private volatile boolean hasTimers;
    private volatile boolean stopping;

    @Inject
    Node(
            Store store,
            Threads threads,
            EventStream events,
            Shards shards,
            HeldShards held,
            Admissions admissions,
            SessionSettings settings,
            Numbers numbers,
            AllLanes lanes,
            Channels channels,
            Inboxes inboxes,
            Outcomes outcomes,
            Outbox outbox,
            Questions questions,
            ReplyFiles files,
            StoredRecords records,
            RecordKeeper keeper,
            Pairing pairing,
            Revocations revocations,
            CronTimers cron,
            StuckSessionChecks watchdog,
            Timekeeper time,
            Commits commits,
            Presence presence,
            PluginListeners listeners,
            Heartbeats heartbeats,
            Outages outages,
            OutageTries outageTries,
            PrecedenceChain precedence,
            Peers peers,
            Nodes nodes,
            EventExchange exchange) {
        this.store = store;
        this.threads = threads;
        this.events = events;
        this.shards = shards;
        this.held = held;
        this.admissions = admissions;
        this.settings = settings;
        this.numbers = numbers;
        this.lanes = lanes;
        this.channels = channels;
        this.inboxes = inboxes;
        this.outcomes = outcomes;
        this.outbox = outbox;
        this.questions = questions;
        this.files = files;
        this.records = records;
        this.keeper = keeper;
        this.pairing = pairing;
        this.revocations = revocations;
        this.cron = cron;
        this.watchdog = watchdog;
        this.time = time;
        this.commits = commits;
        this.presence = presence;
        this.listeners = listeners;
        this.heartbeats = heartbeats;
        this.outages = outages;
        this.outageTries = outageTries;
        this.precedence = precedence;
        this.peers = peers;
        this.nodes = nodes;
        this.exchange = exchange;
    }

    /** @param cleanUp gets what must be closed at the very end, at its head */
    void open(LanewayBuilder options, Deque<Runnable> cleanUp) {
        options.listeners.forEach(events::subscribe);
        listeners.start();
        exchange.start();
        if (options.foregroundOnly) {
            questions.withoutChannels();
        } else {
            presence.follow(events);
        }
        cleanUp.push(commits::stop);
        commits.start();
        outbox.restore();
        inboxes.restore();
        keeper.open();
        cleanUp.push(keeper::flush);
        cleanUp.push(held::stop);
        held.open();
    }

    /** @param letTurnsRun tells the shards which sessions may */
    void start(LanewayBuilder options, Setup setup, Runnable letTurnsRun) {
        setup.noteOutrankedDebounce(precedence);
        setup.host().onChange(held::reconsider);
        if (options.watchedDirectory != null) {
            setup.host().watch(options.watchedDirectory);
        }
        setup.activate(!options.foregroundOnly);
        outageTries.start();
        if (!options.foregroundOnly) {
            revocations.enforce();
        }
        if (!peers.isCluster()) {
            letTurnsRun.run();
        }
        watchdog.start();
        sweep();
        if (!options.foregroundOnly) {
            hasTimers = true;
            channels.start();
            cron.start();
            heartbeats.start();
        }
        peers.join();
        if (peers.isCluster()) {
            // Only now can the work of those whom new rules shut out be cancelled, and none of it must start before.
            revocations.joined();
            letTurnsRun.run();
        }
    }

    /** Applies the settings that are not asked for at each use. It returns once no turn can start by the earlier ones. */
    void follow(EngineSettings before, EngineSettings now) {
        Map<String, Integer> earlier = before.lanes().byLane();
        Map<String, Integer> limits = now.lanes().byLane();
        // Only what differs, so that a limit which the program has set stays.
        for (String lane : Sets.union(earlier.keySet(), limits.keySet())) {
            if (!Objects.equals(earlier.get(lane), limits.get(lane))) {
                lanes.setLimit(lane, limits.getOrDefault(lane, 1));
            }
        }
        if (hasTimers) {
            cron.start();
            if (!before.background().heartbeat.equals(now.background().heartbeat)) {
                heartbeats.start();
            }
        }
        held.awaitEffects();
    }

    /** A program can be told to try again after a stop. A platform may never repeat itself, so channels are not refused. */
    CompletableFuture<Admitted> submit(Submission submission) {
        return stopping
                ? CompletableFuture.completedFuture(
                        new Admitted.Refused("Laneway is stopping. Try again once it is back.", true))
                : admissions.submit(submission);
    }

    void windDown(Duration grace) {
        stopping = true;
        waitFor(peers.leave(), PATIENCE_WITH_CHANNELS);
        cron.close();
        heartbeats.close();
        watchdog.close();
        if (!waitFor(held.drain(), grace) && !grace.isZero()) {
            LOG.info("Runs that are still live are left for the next start");
        }
        waitFor(held.suspend(), PATIENCE);
        // The channels stay up until here, so that the answers of the last runs still go out.
        waitFor(outbox.flushed(), PATIENCE);
        outbox.close();
        waitFor(channels.stop(), PATIENCE_WITH_CHANNELS);
        admissions.interruptLines();
        waitFor(outbox.flushed(), PATIENCE);
        waitFor(exchange.end(), PATIENCE);
        waitFor(events.drained(), PATIENCE);
        listeners.close();
    }

    Optional<String> trouble() {
        return held.trouble()
                .or(commits::trouble)
                .or(() -> peers.isOutsideCluster()
                        ? Optional.of("This node is outside its cluster, and is trying to join it.")
                        : Optional.empty());
    }

    private void sweep() {
        time.after(SWEEP_EVERY.toMillis(), this::sweep);
        keeper.sweep();
    }

    /** Waits in real time, so that an engine on a test's clock can be closed too. */
    static boolean waitFor(CompletableFuture<Void> step, Duration limit) {
        try {
            Uninterruptibles.getUninterruptibly(step, limit);
            return true;
        } catch (ExecutionException | TimeoutException e) {
            return false;
        }
    }
}
