package dev.laneway.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.cluster.InProcessCluster;
import dev.laneway.core.cluster.InProcessCluster.Fate;
import dev.laneway.core.internal.remote.Units;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Three nodes under one seed's messages, moves, lost calls, partitions and restarts. It judges them by what senders were told,
 * what the agent saw and what the store holds in the end. The seed fixes the steps, but not the order of the nodes' threads.
 */
final class ClusterSimulation {
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final int SHARDS = 4;
    private static final int SESSIONS = 6;
    private static final int STEPS = 80;
    private static final String CONFIG = """
            { messages: { queue: { mode: 'followup', debounceMs: 0, cap: 100 } },
              agents: { defaults: { maxConcurrent: 2 } },
              cron: { jobs: [{ id: 'job', every: '20s', prompt: 'tick' }] } }""";

    /** For how long a node that was given up may still act: until its last commit counts for nothing. */
    private static final long STALE_MS = 4000;

    final List<String> faults = new CopyOnWriteArrayList<>();
    final List<String> steps = new ArrayList<>();

    private final Random dice;
    private final Random network;
    private final VirtualTime time = new VirtualTime();
    private final Store store = new MemoryStore();
    private final InProcessCluster cluster = new InProcessCluster(time, store, SHARDS);
    private final Map<String, Laneway> nodes = new HashMap<>();
    private final Map<String, Long> cutOffAt = new ConcurrentHashMap<>();
    private volatile boolean isRejoining;
    private final List<Sent> sent = new ArrayList<>();
    private final Set<AtWork> atWork = ConcurrentHashMap.newKeySet();

    ClusterSimulation(long seed) {
        dice = new Random(seed);
        network = new Random(-seed);
    }

    void run() {
        NAMES.forEach(this::start);
        try {
            for (int step = 0; step < STEPS; step++) {
                step(NAMES.get(dice.nextInt(NAMES.size())));
                time.settle();
            }
            heal();
            pass(45_000);
            while (time.now() < 600_000 && !nodes.get("a").busySessions("s", 1).isEmpty()) {
                pass(5000);
            }
            checkMessages();
            checkFirings();
        } finally {
            heal();
            NAMES.forEach(this::stop);
        }
    }

    private void step(String node) {
        int roll = dice.nextInt(100);
        if (roll < 40) {
            send(node, "s" + dice.nextInt(SESSIONS), "m" + sent.size());
        } else if (roll < 45 && !sent.isEmpty()) {
            Sent again = sent.get(dice.nextInt(sent.size()));
            send(node, again.session, again.id);
        } else if (roll < 48) {
            String session = "s" + dice.nextInt(SESSIONS);
            note("stop " + session + " on " + node);
            var unused = nodes.get(node).submit(Submission.to(session, "/stop").build());
        } else if (roll < 62) {
            String unit = Units.ofShard(dice.nextInt(SHARDS));
            note("move " + unit + " to " + node);
            cluster.move(unit, node);
        } else if (roll < 67) {
            int lost = dice.nextInt(3) * 10;
            note("lose " + 2 * lost + "% of calls");
            cluster.fates(() -> network.nextInt(100) < 2 * lost ? loss() : Fate.DELIVERED);
        } else if (roll < 72 && cutOffAt.isEmpty()) {
            note("cut off " + node);
            cutOffAt.put(node, time.now());
            cluster.cutOff(node);
        } else if (roll < 76) {
            rejoin();
        } else if (roll < 78 && cutOffAt.isEmpty()) {
            note("restart " + node);
            stop(node);
            start(node);
        } else {
            pass(dice.nextInt(4000));
        }
    }

    private void send(String node, String session, String id) {
        note("send " + id + " to " + session + " on " + node);
        Laneway entry = nodes.get(node);
        sent.add(new Sent(
                entry,
                session,
                id,
                entry.submit(Submission.to(session, id).id(id).build())));
    }

    private Fate loss() {
        return network.nextBoolean() ? Fate.REQUEST_LOST : Fate.ANSWER_LOST;
    }

    private void heal() {
        cluster.fates(() -> Fate.DELIVERED);
        rejoin();
    }

    private void rejoin() {
        for (String node : List.copyOf(cutOffAt.keySet())) {
            note("rejoin " + node);
            isRejoining = true;
            cluster.rejoin(node);
            // A hand-over that the node had begun has its grace first.
            pass(1000);
            cutOffAt.remove(node);
            isRejoining = false;
        }
    }

    private void start(String name) {
        nodes.put(
                name,
                Laneway.builder()
                        .config(CONFIG)
                        .virtualTime(time)
                        .store(cluster::store)
                        .cluster(cluster.node(name))
                        .runtime(turn -> work(name, turn))
                        .start());
        time.settle();
    }

    private void stop(String name) {
        Thread stopping = time.startVirtual("Stopping", () -> nodes.get(name).close(Duration.ZERO));
        for (time.settle(); stopping.isAlive(); ) {
            time.advance(Duration.ofMillis(500));
        }
    }

    private RunResult work(String node, Turn turn) throws InterruptedException {
        AtWork run = new AtWork(node, turn);
        for (AtWork other : atWork) {
            if (other.turn.conversationId().equals(turn.conversationId())
                    && !cutOffAt.containsKey(other.node)
                    && !cutOffAt.containsKey(node)) {
                faults.add(
                        turn.prompt() + " began on " + node + " beside " + other.turn.prompt() + " on " + other.node);
            }
        }
        atWork.add(run);
        try {
            String asked = turn.messages().getFirst().text();
            for (int calls = Math.floorMod(asked.hashCode(), 4); calls > 0; calls--) {
                turn.modelCall("model").close();
                if (!turn.isAborted()
                        && !isRejoining
                        && time.now() - cutOffAt.getOrDefault(node, time.now()) > STALE_MS) {
                    faults.add(asked + " called the model on " + node + ", which had long been given up");
                }
                CountDownLatch answered = new CountDownLatch(1);
                time.after(1700, answered::countDown);
                answered.await();
            }
            return RunResult.answer("re: " + asked);
        } finally {
            atWork.remove(run);
        }
    }

    private void checkMessages() {
        Map<String, List<Sent>> byId = sent.stream().collect(Collectors.groupingBy(Sent::id));
        Map<List<Object>, Long> lastNumbers = new HashMap<>();
        for (Sent one : sent) {
            List<HistoryItem> history = store.historyAfter(one.session, 0, 1000, Long.MAX_VALUE);
            List<Entry> stored = history.stream()
                    .flatMap(item -> item instanceof HistoryItem.Asked(Entry entry) ? Stream.of(entry) : Stream.empty())
                    .filter(entry -> entry.message().id().equals(one.id))
                    .toList();
            boolean isOnlyTry = byId.get(one.id).size() == 1;
            assertThat(one.answer).as("the answer to %s", one.id).isDone();
            if (one.answer.resultNow() instanceof Admitted.Refused refused) {
                boolean mayBeStored = !isOnlyTry || refused.reason().contains("may not");
                assertThat(stored).as("%s, told %s", one.id, refused).hasSizeLessThanOrEqualTo(mayBeStored ? 1 : 0);
                continue;
            }
            assertThat(stored).as(one.id).hasSize(1);
            Entry entry = stored.getFirst();
            assertThat(entry.state().isOutcome()).as("%s has ended", entry).isTrue();
            assertThat(history.stream().filter(item -> item.text().equals("re: " + one.id)))
                    .as("the replies to %s", entry)
                    .hasSize(entry.state() == MessageState.ANSWERED ? 1 : 0)
                    .allMatch(reply -> reply.number() > entry.number());
            if (isOnlyTry) {
                assertThat(one.answer.resultNow()).as(one.id).isInstanceOf(Admitted.Stored.class);
                Long before = lastNumbers.put(List.of(one.entry, one.session), entry.number());
                assertThat(entry.number()).as("the place of %s", one.id).isGreaterThan(before == null ? 0 : before);
            }
        }
        assertThat(sent.stream().filter(one -> one.answer.resultNow() instanceof Admitted.Stored))
                .as("the messages that were taken")
                .hasSizeGreaterThan(sent.size() / 2);
    }

    /** A firing that came late may be followed soon by the next, so only their number tells of one that was doubled. */
    private void checkFirings() {
        assertThat(nodes.get("a").tasks().list(1000)).isNotEmpty().hasSizeLessThanOrEqualTo((int)
                (time.now() / 20_000));
        assertThat(nodes.get("a").lanes().view())
                .filteredOn(lane -> lane.name().equals("main"))
                .singleElement()
                .matches(lane -> lane.active() == 0 && lane.waiting() == 0, "is free");
    }

    private void pass(long millis) {
        note("pass " + millis + " ms");
        time.advance(Duration.ofMillis(millis));
    }

    private void note(String step) {
        steps.add(time.now() + ": " + step);
    }

    private record Sent(Laneway entry, String session, String id, CompletableFuture<Admitted> answer) {}

    private record AtWork(String node, Turn turn) {}
}
