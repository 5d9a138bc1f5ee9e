package dev.laneway.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.cluster.InProcessCluster;
import dev.laneway.core.cluster.InProcessCluster.Fate;
import dev.laneway.core.internal.remote.Units;
import dev.laneway.core.internal.time.SerialExecutor;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.OpenMessage;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Three nodes and two accounts under one seed's webhooks, moves, lost calls, partitions and restarts. It judges them by what
 * the platform was told and shown. The seed fixes the steps, but not the order of the nodes' threads.
 */
final class DeliverySimulation {
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final List<String> ACCOUNTS = List.of("plain", "streamed");
    private static final int SHARDS = 3;
    private static final int STEPS = 100;
    private static final String CONFIG = """
            { messages: { queue: { mode: 'followup', debounceMs: 0, cap: 100 } },
              channels: { plain: { allowFrom: ['*'] }, streamed: { allowFrom: ['*'], streaming: 'partial' } } }""";

    final List<String> steps = new ArrayList<>();

    private final Dice dice;
    private final Random chance;
    private final VirtualTime time = new VirtualTime();
    private final Store store = new MemoryStore();
    private final InProcessCluster cluster = new InProcessCluster(time, store, SHARDS);
    private final Map<String, Laneway> nodes = new ConcurrentHashMap<>();
    private final Set<String> cutOff = ConcurrentHashMap.newKeySet();
    private final List<String> faults = new CopyOnWriteArrayList<>();
    private final Map<String, SimulatedPlatform> platforms = new HashMap<>();
    private final List<Chat> chats = new ArrayList<>();
    private int written;

    DeliverySimulation(long seed) {
        dice = new Dice(seed);
        chance = new Random(seed);
        for (String account : ACCOUNTS) {
            platforms.put(account, new SimulatedPlatform(time, chance, cutOff::contains, faults));
            Stream.of("ana", "bob").forEach(name -> chats.add(new Chat(account, name)));
        }
    }

    void run() {
        NAMES.forEach(this::start);
        try {
            for (int step = 0; step < STEPS; step++) {
                step(dice.pick(NAMES));
                time.settle();
            }
            heal();
            while (time.now() < 1_800_000 && isBusy()) {
                pass(5000);
            }
            assertThat(faults).isEmpty();
            assertThat(isBusy()).as("something is left waiting").isFalse();
            chats.forEach(this::check);
        } finally {
            heal();
            NAMES.forEach(this::stop);
        }
    }

    private void step(String node) {
        int roll = dice.below(100);
        if (roll < 35) {
            Chat chat = dice.pick(chats);
            note("write m" + written + " in " + chat);
            chat.write("m" + written++);
        } else if (roll < 55) {
            String unit = dice.oneIn(3) ? Units.ofShard(dice.below(SHARDS)) : Units.ofChannel(dice.pick(ACCOUNTS));
            note("move " + unit + " to " + node);
            cluster.move(unit, node);
        } else if (roll < 61) {
            int lost = dice.below(3) * 15;
            note("lose " + lost + "% of calls");
            cluster.fates(() -> chance.nextInt(100) < lost ? aLoss() : Fate.DELIVERED);
        } else if (roll < 66 && cutOff.isEmpty()) {
            note("cut off " + node);
            cutOff.add(node);
            cluster.cutOff(node);
        } else if (roll < 72) {
            rejoin();
        } else if (roll < 75 && cutOff.isEmpty()) {
            note("restart " + node);
            stop(node);
            start(node);
        } else {
            pass(dice.below(3000));
        }
    }

    private Fate aLoss() {
        return chance.nextBoolean() ? Fate.REQUEST_LOST : Fate.ANSWER_LOST;
    }

    private void heal() {
        cluster.fates(() -> Fate.DELIVERED);
        rejoin();
    }

    private void rejoin() {
        for (String node : List.copyOf(cutOff)) {
            note("rejoin " + node);
            cutOff.remove(node);
            cluster.rejoin(node);
        }
    }

    private void start(String name) {
        LanewayBuilder builder = Laneway.builder()
                .config(CONFIG)
                .virtualTime(time)
                .store(cluster::store)
                .cluster(cluster.node(name))
                .runtime(this::work);
        platforms.forEach((account, platform) -> builder.channel(account, platform.adapterOn(name)));
        nodes.put(name, builder.start());
        time.settle();
    }

    private void stop(String name) {
        Thread stopping = time.startVirtual("Stopping", () -> nodes.get(name).close(Duration.ZERO));
        for (time.settle(); stopping.isAlive(); ) {
            time.advance(Duration.ofMillis(500));
        }
    }

    /** Each paragraph is a chunk of its own, and no two are alike. */
    private RunResult work(Turn turn) throws InterruptedException {
        turn.reply().append(SimulatedPlatform.DRAFT + " ");
        sleep(chance.nextInt(1500));
        String answer = UUID.randomUUID().toString();
        return RunResult.answer(IntStream.range(0, 1 + chance.nextInt(3))
                .mapToObj(index -> answer + " " + index + " " + ".".repeat(SimulatedPlatform.MAX_LENGTH / 2))
                .collect(Collectors.joining("\n\n")));
    }

    private boolean isBusy() {
        Laneway node = nodes.get("a");
        return chats.stream().anyMatch(chat -> chat.confirmed.size() < chat.written.size())
                || !store.values("inbox", "", 1).isEmpty()
                || hasOpenMessages()
                || node.outbox().counts().waiting() > 0;
    }

    private boolean hasOpenMessages() {
        List<OpenMessage> open = new ArrayList<>();
        store.scanOpen(open::add);
        return !open.isEmpty();
    }

    private void check(Chat chat) {
        List<HistoryItem> history = store.historyAfter(chat.session(), 0, 1000, Long.MAX_VALUE);
        assertThat(history.stream().filter(HistoryItem.Asked.class::isInstance).map(HistoryItem::text))
                .as("the messages of %s", chat)
                .containsExactlyElementsOf(chat.written);

        Map<Long, OutboxItem> setAside =
                Maps.uniqueIndex(nodes.get("a").outbox().undelivered(1000), OutboxItem::id);
        List<String> due = new ArrayList<>();
        Set<String> inDoubt = new HashSet<>();
        for (HistoryItem item : history) {
            if (item instanceof HistoryItem.Said(StoredReply reply) && reply.kind() == Utterance.Kind.ANSWER) {
                List<String> chunks = List.of(reply.text().split("\n\n"));
                OutboxItem givenUp = setAside.get(reply.number());
                if (givenUp != null) {
                    assertThat(givenUp.problem()).startsWith("Two sends went unconfirmed");
                    inDoubt.add(chunks.get(givenUp.chunksSent()));
                }
                due.addAll(givenUp == null ? chunks : chunks.subList(0, givenUp.chunksSent()));
            }
        }
        List<String> shown = platforms.get(chat.account).shown.getOrDefault(chat.name, List.of()).stream()
                .filter(text -> text.endsWith("..."))
                .toList();
        assertThat(shown)
                .as("%s has at most one repeat of a chunk, and that is marked", chat)
                .doesNotHaveDuplicates();
        assertThat(shown.stream()
                        .map(text -> text.replace(SimulatedPlatform.MARK, ""))
                        .filter(text -> !inDoubt.contains(text))
                        .distinct())
                .as("the replies in %s", chat)
                .containsExactlyElementsOf(due);
        assertThat(due.isEmpty()).as("%s has no reply", chat).isEqualTo(chat.written.isEmpty());
    }

    private void sleep(long millis) throws InterruptedException {
        CountDownLatch over = new CountDownLatch(1);
        time.after(millis, over::countDown);
        over.await();
    }

    private void pass(long millis) {
        note("pass " + millis + " ms");
        time.advance(Duration.ofMillis(millis));
    }

    private void note(String step) {
        steps.add(time.now() + ": " + step);
    }

    /** Pushes its events one at a time, each to any node and until it is confirmed. */
    private final class Chat {
        final String account;
        final String name;
        final List<String> written = new ArrayList<>();
        final List<String> confirmed = new CopyOnWriteArrayList<>();
        private final SerialExecutor pushes = new SerialExecutor(time, "A platform");

        Chat(String account, String name) {
            this.account = account;
            this.name = name;
        }

        void write(String id) {
            written.add(id);
            WebhookRequest request =
                    WebhookRequest.builder("POST").body(name + " " + id).build();
            pushes.execute(() -> {
                try {
                    while (nodes.get(NAMES.get(chance.nextInt(NAMES.size())))
                                    .webhook(account, request)
                                    .status()
                            != 200) {
                        sleep(1000);
                    }
                    confirmed.add(id);
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            });
        }

        String session() {
            return "agent:main:" + account + ":default:direct:" + name;
        }

        @Override
        public String toString() {
            return account + "/" + name;
        }
    }
}
