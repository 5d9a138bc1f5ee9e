package dev.laneway.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.api.Task;
import dev.laneway.core.channel.SessionKeys;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.lane.LaneNames;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.scenario.FaultyStore;
import dev.laneway.core.scenario.Scenario;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.queue.DropVerdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random histories of the whole engine in virtual time. A seed fixes the input and the faults; threads are real, so
 * things that happen at the same instant may come in another order when it is repeated.
 */
class EngineSimulationTest extends Scenario {
    private static final Seeds SEEDS = new Seeds("simulation.engine", 20);
    private static final List<String> PEOPLE = List.of("ana", "bob", "admin");
    private static final List<String> COMMANDS = List.of(
            "/stop",
            "/stop",
            "/status",
            "/new",
            "/queue list",
            "/queue reset",
            "/queue steer",
            "/queue followup",
            "/queue collect",
            "/queue interrupt",
            "/queue cap:1",
            "/queue drop:old",
            "/queue drop:new",
            "/queue drop:newest",
            "/queue debounce:2s",
            "/queue nonsense");
    private static final List<String> PREFIXES =
            List.of("", "", "", "", "/steer ", "/followup ", "/queue collect ", "/queue interrupt ");
    private static final List<SendResult> MISHAPS = List.of(
            new SendResult.Unknown("no answer"),
            new SendResult.Unknown("no answer"),
            new SendResult.RetryAfter(Duration.ofSeconds(20), "too fast"),
            new SendResult.Refused("no"));

    private final Trace trace = new Trace();
    private final Sabotage sabotage = new Sabotage(time);
    private final List<InboundMessage.Builder> inbound = new ArrayList<>();
    private Dice dice;
    private RandomAgent randomAgent;
    private EngineChecker checker;
    private boolean storeWorks = true;
    private int eventsChecked;

    static LongStream seeds() {
        return SEEDS.stream();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyHistoryKeepsThePromises(long seed) {
        try {
            begin(seed);
            for (int step = 0; step < 80; step++) {
                move();
            }
            windDown();
            checkTheEnd();
        } catch (AssertionError | RuntimeException broken) {
            throw SEEDS.failure(seed, trace, broken);
        } finally {
            randomAgent.endProcess();
        }
    }

    private void begin(long seed) {
        dice = new Dice(seed);
        randomAgent = new RandomAgent(seed, time, trace);
        int limit = 1 + dice.below(2);
        checker = new EngineChecker(Map.of(
                LaneNames.MAIN, limit, LaneNames.SUBAGENT, limit, LaneNames.CRON_NESTED, limit, LaneNames.NESTED, 1));
        boolean oneSession = dice.oneIn(4);
        with(builder -> builder.runtime("random", randomAgent.runtime())
                .dropStrategy("newest", overflow -> new DropVerdict.Drop(overflow.incoming()))
                .sessionKeys(oneSession ? (route, sender, group) -> "everybody" : SessionKeys.DEFAULT)
                .onEvent(this::note)
                .override(binder -> {
                    binder.bind(Timekeeper.class).toInstance(sabotage);
                    binder.bind(Threads.class).toInstance(sabotage);
                }));
        start(config(limit, dice.oneIn(3) ? 40 : 3600));
    }

    private static String config(int limit, int timeoutSeconds) {
        return """
                {
                  agents: { defaults: { runtime: 'random', maxConcurrent: %1$d, subagents: { maxConcurrent: %1$d }, timeoutSeconds: %2$d,
                                        heartbeat: { every: '70s', prompt: 'beat', deliverTo: 'chat:ana' } } },
                  cron: { maxConcurrentRuns: %1$d, jobs: [{ id: 'loud', every: '50s', prompt: 'job', deliverTo: 'chat:bob' },
                                                          { id: 'quiet', every: '100s', prompt: 'job' }] },
                  diagnostics: { stuckSessionWarnMs: '30s', stuckSessionAbortMs: '60s' },
                  messages: { queue: { cap: 3 } },
                }""".formatted(limit, timeoutSeconds);
    }

    private void move() {
        int choice = dice.below(100);
        if (choice < 36) {
            sendNew(dice.pick(PREFIXES) + "m%d@%s");
        } else if (choice < 46) {
            sendNew(dice.pick(COMMANDS));
        } else if (choice < 50 && !inbound.isEmpty()) {
            deliver(dice.pick(inbound));
        } else if (choice < 82) {
            pass(dice.pick(List.of(100, 500, 1000, 3000, 10_000, 30_000)));
        } else if (choice < 85 || !storeWorks) {
            setStoreWorks(!storeWorks);
        } else {
            misfortune();
        }
    }

    private void misfortune() {
        switch (dice.below(8)) {
            case 0 -> happen("the next timer of a session is lost", () -> sabotage.loseNextTimer.set(true));
            case 1 -> happen("the next run's thread dies", () -> sabotage.killNextRun.set(true));
            case 2 -> happen("a long pause", () -> time.pause(Duration.ofMinutes(3)));
            case 3 -> endProcess("a clean stop", this::restart);
            case 4 -> {
                // With luck, the crash comes in the middle of a send.
                channel.hangNextSend();
                pass(3000);
                endProcess("a crash", () -> crash(Duration.ofSeconds(dice.below(200))));
            }
            case 5 ->
                laneway.tasks().list(3).stream()
                        .findFirst()
                        .ifPresent(task -> happen(
                                "task " + task.id() + " is cancelled",
                                () -> laneway.tasks().cancel(task.id())));
            default -> {
                SendResult result = dice.pick(MISHAPS);
                happen("a send will get " + result, () -> channel.nextSends(result));
            }
        }
    }

    private void sendNew(String template) {
        String sender = dice.pick(PEOPLE);
        String id = "id" + inbound.size();
        boolean group = dice.oneIn(2);
        InboundMessage.Builder message = group
                ? InboundMessage.group(id, "room", Sender.of(sender), true)
                : InboundMessage.direct(id, sender, Sender.of(sender));
        inbound.add(message.text(template.formatted(inbound.size(), group ? "room" : sender)));
        deliver(message);
    }

    private void deliver(InboundMessage.Builder builder) {
        InboundMessage message = builder.build();
        trace.add(time.now(), message::toString);
        checker.answered(message.id(), receive(builder), storeWorks);
    }

    private void setStoreWorks(boolean works) {
        storeWorks = works;
        happen(works ? "the store is mended" : "the store is full", works ? store::mend : store::fill);
    }

    private void endProcess(String how, Runnable end) {
        checkLanes();
        channel.script.clear();
        randomAgent.endProcess();
        happen(how, end);
    }

    private void happen(String what, Runnable action) {
        trace.add(time.now(), () -> "== " + what);
        action.run();
        time.settle();
    }

    private void note(EngineEvent event) {
        if (event instanceof EngineEvent.MessageChanged(MessageStatus status)) {
            Message message = status.message();
            trace.add(
                    time.now(),
                    () -> "#%d %s in %s is %s %s"
                            .formatted(
                                    message.number(),
                                    message.content().excerpt(30),
                                    message.session(),
                                    status.state().id(),
                                    status.standing().reason()));
        } else if (event instanceof EngineEvent.Diagnosed || event instanceof EngineEvent.Delivery) {
            trace.add(time.now(), event::toString);
        }
    }

    /** Runs that hang go on hanging: the engine alone must get past them. */
    private void windDown() {
        setStoreWorks(true);
        channel.script.clear();
        sabotage.loseNextTimer.set(false);
        sabotage.killNextRun.set(false);
        randomAgent.calm = true;
        for (int round = 0; !isAtRest(); round++) {
            assertThat(round)
                    .as("all ends once input stops: %s", laneway.busySessions("", 10))
                    .isLessThan(100);
            pass(7000);
        }
    }

    private boolean isAtRest() {
        return laneway.busySessions("", 1).isEmpty()
                && laneway.outbox().list(Integer.MAX_VALUE).stream().allMatch(OutboxItem::undelivered);
    }

    private void checkLanes() {
        List<EngineEvent> all = events(EngineEvent.class);
        checker.checkLanes(all.subList(eventsChecked, all.size()));
        eventsChecked = all.size();
    }

    private void checkTheEnd() {
        assertThat(agent.runs()).as("every run was the random agent's").isEmpty();
        assertThat(randomAgent.broken).isEmpty();
        assertThat(log.containing("ERROR")).allMatch(line -> line.contains("The disk is full"));
        checkLanes();
        checker.checkMessages(store.commits.stream().flatMap(List::stream).toList(), randomAgent);
        checker.checkDelivery(
                events(EngineEvent.Replied.class),
                channel.posted,
                laneway.outbox().list(Integer.MAX_VALUE),
                randomAgent);
        assertThat(FaultyStore.openMessages(store.contents)).isEmpty();
        assertThat(store.contents.openRuns()).isEmpty();
        assertThat(laneway.lanes().view()).allMatch(lane -> lane.active() + lane.waiting() == 0);
        List<Task> tasks = laneway.tasks().list(Integer.MAX_VALUE);
        assertThat(tasks).allMatch(task -> task.state().hasEnded());
        checkThatNoJobOverlapsItself(tasks);
        int typed = channel.typedAt.size();
        pass(10_000);
        assertThat(channel.typedAt).as("typing has stopped").hasSize(typed);
    }

    private static void checkThatNoJobOverlapsItself(List<Task> newestFirst) {
        Map<String, Long> lastEnd = new HashMap<>();
        for (Task task : newestFirst.reversed()) {
            if (task.kind() == Task.Kind.CRON) {
                assertThat(task.createdAt()).isGreaterThanOrEqualTo(lastEnd.getOrDefault(task.name(), 0L));
                lastEnd.put(task.name(), task.endedAt());
            }
        }
    }
}
