package dev.laneway.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Futures;
import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Admitted;
import dev.laneway.core.api.Load;
import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.api.Task;
import dev.laneway.core.channel.SessionKeys;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.admission.Prepared;
import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.OpenQuestion;
import dev.laneway.core.message.Requester;
import dev.laneway.core.scenario.FaultyStore;
import dev.laneway.core.scenario.FaultyStore.Failure;
import dev.laneway.core.scenario.Scenario;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.queue.DropVerdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Random histories of the whole engine in virtual time. A seed fixes the input and the faults; threads are real, so
 * things that happen at the same instant may come in another order when it is repeated.
 */
public abstract class EngineSimulation extends Scenario {
    private static final List<String> READS =
            List.of("lookUp", "lookUp", "scanOpen", "openRuns", "sessionOf", "reserveNumbers");
    private static final List<String> EXPECTED_ERRORS =
            List.of("The disk is full", FaultyStore.PLANTED, "has been claimed", "cannot go on");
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
    private final SequencedSet<OpenQuestion> questions = new LinkedHashSet<>();
    private Dice dice;
    private RandomAgent randomAgent;
    private EngineChecker checker;
    private Onlooker onlooker;
    private boolean storeWorks = true;
    private final StoreChecker storeChecker = new StoreChecker(store);

    private int eventsChecked;

    protected EngineSimulation(Supplier<? extends Store> opener) {
        super(opener);
    }

    /** Plays the history of one seed, and fails with its trace if a promise is broken. */
    protected void simulate(Seeds seeds, long seed) {
        try {
            begin(seed);
            for (int step = 0; step < 80; step++) {
                move();
                checkAtRest();
            }
            windDown();
            checkTheEnd();
        } catch (AssertionError | RuntimeException broken) {
            throw seeds.failure(seed, trace, broken);
        } finally {
            randomAgent.endProcess();
        }
    }

    private void begin(long seed) {
        dice = new Dice(seed);
        randomAgent = new RandomAgent(seed, time, trace);
        onlooker = new Onlooker(dice, trace, time);
        int limit = 1 + dice.below(2);
        int shards = 1 + dice.below(3);
        int retryForSeconds = dice.oneIn(2) ? 30 : 900;
        checker = new EngineChecker(
                Map.of(
                        LaneNames.MAIN,
                        limit,
                        LaneNames.SUBAGENT,
                        limit,
                        LaneNames.CRON_NESTED,
                        limit,
                        LaneNames.NESTED,
                        1),
                shards,
                Duration.ofSeconds(retryForSeconds));
        long budget = dice.oneIn(3) ? 1 : 1 << 30;
        trace.add(0, () -> "== %d shards with %d bytes each, lanes of %d".formatted(shards, budget, limit));
        limitMemory(budget);
        store.reject(RandomAgent.POISON);
        boolean oneSession = dice.oneIn(4);
        with(builder -> builder.runtime("random", randomAgent.runtime())
                .dropStrategy("newest", overflow -> new DropVerdict.Drop(overflow.incoming()))
                .sessionKeys(oneSession ? (route, sender, group) -> "everybody" : SessionKeys.DEFAULT)
                .shards(shards)
                .onEvent(this::note)
                .override(binder -> {
                    binder.bind(Timekeeper.class).toInstance(sabotage);
                    binder.bind(Threads.class).toInstance(sabotage);
                }));
        start(config(limit, dice.oneIn(3) ? 40 : 3600, retryForSeconds));
    }

    private static String config(int limit, int timeoutSeconds, int retryForSeconds) {
        return """
                {
                  agents: { defaults: { runtime: 'random', maxConcurrent: %1$d, subagents: { maxConcurrent: %1$d }, timeoutSeconds: %2$d, retryForSeconds: %3$d,
                                        heartbeat: { every: '70s', prompt: 'beat', deliverTo: 'chat:ana' } } },
                  cron: { maxConcurrentRuns: %1$d, jobs: [{ id: 'loud', every: '50s', prompt: 'job', deliverTo: 'chat:bob' },
                                                          { id: 'quiet', every: '100s', prompt: 'job' }] },
                  diagnostics: { stuckSessionWarnMs: '30s', stuckSessionAbortMs: '60s' },
                  messages: { queue: { cap: 3 } },
                }""".formatted(limit, timeoutSeconds, retryForSeconds);
    }

    private void move() {
        int choice = dice.below(115);
        if (choice < 36) {
            String more = dice.oneIn(30) ? " " + RandomAgent.POISON : dice.oneIn(5) ? " and so on".repeat(150) : "";
            sendNew(dice.pick(PREFIXES) + "m%d@%s" + more);
        } else if (choice < 46) {
            sendNew(dice.pick(COMMANDS));
        } else if (choice < 50 && !inbound.isEmpty()) {
            deliver(dice.pick(inbound));
        } else if (choice < 74) {
            pass(dice.pick(List.of(100, 500, 1000, 3000, 10_000, 30_000)));
        } else if (choice < 76 || !storeWorks) {
            setStoreWorks(!storeWorks);
        } else if (choice < 79) {
            happen(
                    randomAgent.down ? "the provider is back" : "the provider is down",
                    () -> randomAgent.down = !randomAgent.down);
        } else if (choice < 89) {
            planFault();
        } else if (choice < 100) {
            misfortune();
        } else if (choice < 106) {
            answerAQuestion();
        } else if (choice < 112) {
            unlessItMeetsAFault(undisturbed -> onlooker.move(laneway, undisturbed));
        } else if (!inbound.isEmpty()) {
            thinkAgain(inbound.size() - dice.below(Math.min(4, inbound.size())) - 1);
        }
    }

    /** Anybody answers, and the question may be one that is closed or from before a restart. */
    private void answerAQuestion() {
        questions.addAll(laneway.questions().list());
        if (!questions.isEmpty()) {
            OpenQuestion question =
                    dice.pick(questions.reversed().stream().limit(2).toList());
            String sender = dice.pick(PEOPLE);
            boolean approves = !dice.oneIn(3);
            if (approves) {
                randomAgent.approvals.add(sender + " " + question.text());
            }
            sendNew(sender, (approves ? "/approve " : "/deny ") + question.id());
        }
    }

    /** A message is edited or deleted on the platform, whatever has become of it. */
    private void thinkAgain(int index) {
        InboundMessage first = inbound.get(index).build();
        Route route = first.route("chat");
        InboundMessage.Builder edited = inbound(first.id(), first.sender().id(), first.isGroup());
        ChannelEvent event = dice.oneIn(2)
                ? new ChannelEvent.Deleted(route.account(), route.chat(), first.id())
                : new ChannelEvent.Edited(edited.text("m%d@%s edited".formatted(index, route.chat()))
                        .build());
        trace.add(time.now(), event::toString);
        answerOf(() -> channel.context.handle(event));
    }

    /** Each of these makes a shard load its memory again, or find out that it need not. */
    private void planFault() {
        int choice = dice.below(10);
        if (choice < 6) {
            Failure failure = dice.pick(List.of(Failure.values()));
            Class<? extends Change> kind = dice.pick(
                    List.of(Change.class, Change.AddMessage.class, Change.AddReply.class, Change.PutRun.class));
            int renewals = dice.oneIn(3) ? 1 + dice.below(3) : 0;
            happen(
                    "a commit with a %s will be %s, and %d renewals fail"
                            .formatted(kind.getSimpleName(), failure, renewals),
                    () -> {
                        store.failNext(kind, failure);
                        store.failCalls("renew", renewals);
                    });
        } else if (choice < 8) {
            String read = dice.pick(READS);
            happen("a call of " + read + " will fail", () -> store.failCalls(read, 1));
        } else {
            happen("a job will throw", () -> sabotage.readsUntilThrow.set(1 + dice.below(8)));
        }
    }

    private void misfortune() {
        switch (dice.below(9)) {
            case 0 -> happen("the next timer of a session is lost", () -> sabotage.loseNextTimer.set(true));
            case 1 -> happen("the next run's thread dies", () -> sabotage.killNextRun.set(true));
            case 2 -> happen("a long pause", () -> time.pause(Duration.ofMinutes(3)));
            case 3 -> endProcess("a clean stop", this::restart);
            case 4 -> {
                // With luck, the crash comes in the middle of a send.
                channel.hangNextSend();
                pass(3000);
                checker.crashes++;
                endProcess("a crash", () -> crash(Duration.ofSeconds(dice.below(200))));
            }
            case 5 ->
                laneway.tasks()
                        .list(1)
                        .forEach(task -> happen("task " + task.id() + " is cancelled", () -> cancel(task)));
            case 6 -> loseTheStore();
            default -> {
                SendResult result = dice.pick(MISHAPS);
                happen("a send will get " + result, () -> channel.nextSends(result));
            }
        }
    }

    private void cancel(Task task) {
        unlessItMeetsAFault(undisturbed -> laneway.tasks().cancel(task.id()));
    }

    /** The action may be refused only for a fault. It is given the means to ask whether none has come so far. */
    private void unlessItMeetsAFault(Consumer<BooleanSupplier> action) {
        int before = faults();
        boolean hadTrouble = laneway.storeTrouble().isPresent();
        BooleanSupplier undisturbed = () -> !hadTrouble && faults() == before;
        try {
            action.accept(undisturbed);
        } catch (RuntimeException refusal) {
            if (undisturbed.getAsBoolean()) {
                throw new AssertionError("refused for no cause", refusal);
            }
        }
        time.settle();
    }

    /** A second engine claims the shards, and the first goes on until it has tried to commit to each. */
    private void loseTheStore() {
        recover();
        checkLanes();
        checker.crashes++;
        channel.script.clear();
        List<SessionView> busy = laneway.busySessions("", Integer.MAX_VALUE);
        Runnable checkThatItsRunsStopped = randomAgent.disownProcess();
        trace.add(time.now(), () -> "== a second engine takes over");
        Laneway stale = takeOver();
        checker.processEnded();
        pass(dice.pick(List.of(0, 3000, 20_000)));
        for (SessionView session : busy) {
            if (dice.oneIn(2)) {
                // So that it learns of its loss by renewing its epoch, not from a commit.
                store.failNext(Change.class, Failure.UNKNOWN_AND_LOST);
            }
            assertThat(stale.send(session.key(), "/status"))
                    .as("a stale owner stores nothing")
                    .isInstanceOf(Admitted.Refused.class);
        }
        time.settle();
        // An engine that knows of its loss tries no commit. Left over, its faults would all meet one job of the new
        // engine.
        store.mend();
        checkThatItsRunsStopped.run();
        stale.close(Duration.ZERO);
    }

    private void sendNew(String template) {
        sendNew(dice.pick(PEOPLE), template);
    }

    private void sendNew(String sender, String template) {
        boolean group = dice.oneIn(2);
        InboundMessage.Builder message = inbound("id" + inbound.size(), sender, group);
        inbound.add(message.text(template.formatted(inbound.size(), group ? "room" : sender)));
        deliver(message);
    }

    private static InboundMessage.Builder inbound(String id, String sender, boolean group) {
        return group
                ? InboundMessage.group(id, "room", Sender.of(sender), true)
                : InboundMessage.direct(id, sender, Sender.of(sender));
    }

    private void deliver(InboundMessage.Builder builder) {
        InboundMessage message = builder.build();
        trace.add(time.now(), message::toString);
        int before = faults();
        boolean hadTrouble = laneway.storeTrouble().isPresent();
        Admission admission = answerOf(() -> channel.receive(message));
        boolean isStored = store.contents
                .seen(Prepared.seenKey(message.route("chat"), message.id()))
                .isPresent();
        checker.answered(message.id(), admission, isStored, hadTrouble || faults() > before);
    }

    private Admission answerOf(Callable<Admission> call) {
        Future<Admission> answer = Futures.submit(call, work -> time.startVirtual("sender", work));
        time.settle();
        assertThat(answer).as("a sender gets an answer").isDone();
        return Futures.getUnchecked(answer);
    }

    private int faults() {
        return store.failures() + sabotage.thrown.get();
    }

    /** Calls off the faults that are planned, and lets the engine find that its store works. */
    private void recover() {
        setStoreWorks(true);
        sabotage.readsUntilThrow.set(0);
        pass(1000);
        assertThat(laneway.storeTrouble()).as("the trouble ends with its cause").isEmpty();
    }

    private void checkAtRest() {
        checkLanes();
        if (laneway.storeTrouble().isEmpty()) {
            storeChecker.checkCounts(laneway.load());
        }
    }

    private void setStoreWorks(boolean works) {
        storeWorks = works;
        happen(works ? "the store is mended" : "the store is full", works ? store::mend : store::fill);
    }

    private void endProcess(String how, Runnable end) {
        recover();
        checkLanes();
        channel.script.clear();
        randomAgent.endProcess();
        // The runs that hung end now, and the old engine may start others that the next never hears of.
        eventsChecked = events(EngineEvent.class).size();
        checker.processEnded();
        happen(how, end);
    }

    private void happen(String what, Runnable action) {
        trace.add(time.now(), () -> "== " + what);
        action.run();
        time.settle();
    }

    private void note(EngineEvent event) {
        if (event instanceof EngineEvent.MessageChanged(MessageStatus status)) {
            checker.noteFailure(status, time.wallClock());
            Message message = status.message();
            trace.add(
                    time.now(),
                    () -> "#%d %s in %s is %s %s"
                            .formatted(
                                    message.number(),
                                    message.content().excerpt(30),
                                    message.session(),
                                    status.state().id(),
                                    status.progress().reason()));
        } else if (event instanceof EngineEvent.Diagnosed || event instanceof EngineEvent.Delivery) {
            trace.add(time.now(), event::toString);
        }
    }

    /** Runs that hang go on hanging: the engine alone must get past them. */
    private void windDown() {
        recover();
        channel.script.clear();
        sabotage.disarm();
        randomAgent.down = false;
        randomAgent.calm = true;
        for (int round = 0; !isAtRest(); round++) {
            assertThat(round)
                    .as("all ends once input stops: %s", laneway.busySessions("", 10))
                    .isLessThan(100);
            laneway.questions().list().forEach(open -> laneway.questions().dismiss(open.id(), Requester.ADMIN));
            pass(7000);
        }
    }

    private boolean isAtRest() {
        return laneway.busySessions("", 1).isEmpty()
                && laneway.outbox().list(Integer.MAX_VALUE).stream().allMatch(OutboxItem::undelivered);
    }

    private void checkLanes() {
        List<EngineEvent> all = events(EngineEvent.class);
        checker.checkLanes(all.subList(eventsChecked, all.size()), randomAgent.steppedAside);
        eventsChecked = all.size();
    }

    private void checkTheEnd() {
        assertThat(agent.runs()).as("every run was the random agent's").isEmpty();
        assertThat(randomAgent.broken).isEmpty();
        assertThat(log.containing("ERROR"))
                .allMatch(line -> EXPECTED_ERRORS.stream().anyMatch(line::contains));
        assertThat(log.containing("a lane held by no run"))
                .as("no lease is leaked")
                .isEmpty();
        storeChecker.checkEvents(events(EngineEvent.class));
        checker.checkFailures(sabotage.thrown.get() + randomAgent.poisoned.get());
        assertThat(laneway.load()).isEqualTo(new Load(0, 0, 0));
        checkLanes();
        checker.checkMessages(store.commits.stream().flatMap(List::stream).toList(), randomAgent);
        checker.checkDelivery(
                events(EngineEvent.Replied.class),
                channel.posted,
                laneway.outbox().list(Integer.MAX_VALUE),
                randomAgent);
        assertThat(FaultyStore.openMessages(store.contents)).isEmpty();
        assertThat(store.contents.openRuns()).isEmpty();
        assertThat(laneway.questions().list())
                .as("a question ends with its run")
                .isEmpty();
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
