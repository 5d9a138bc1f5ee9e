package dev.laneway.core.simulation;

import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.internal.queue.BuiltInDropStrategy;
import dev.laneway.core.internal.queue.Cancellations;
import dev.laneway.core.internal.queue.Effect;
import dev.laneway.core.internal.queue.Moment;
import dev.laneway.core.internal.queue.Overflows;
import dev.laneway.core.internal.queue.Run;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.SessionMachine;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.internal.queue.Transition;
import dev.laneway.core.lane.LaneView;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.message.Via;
import dev.laneway.core.scenario.FaultyStore;
import dev.laneway.core.session.Seen;
import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.queue.DropVerdict;
import dev.laneway.sdk.queue.Overflow;
import dev.laneway.sdk.queue.QueuedMessage;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** People, agents, clocks and faults around a {@link MachineShell}. The seed decides all that they do. */
final class MachineWorld {
    static final int MAX_WINDOW_MS = 2000;

    private static final List<Requester> PEOPLE =
            List.of(new Requester("ana", false), new Requester("bob", false), new Requester("admin", true));
    private static final Reason UNAVAILABLE = Reason.Code.UNAVAILABLE.because("the provider is down");
    private static final List<Integer> WINDOWS = List.of(0, 500, 500, MAX_WINDOW_MS);
    private static final List<Integer> PAUSES = List.of(1, 100, 499, 500, 1000, 3000, 10_000, 30_000);

    private final Dice dice;
    private final Trace trace;
    private final Store store = new MemoryStore();
    private final Map<String, SessionChecker> checkers = new LinkedHashMap<>();
    private final List<String> keys;
    private final List<Mode> modes;
    private final int routes;
    private final int usualCap;
    private final int mainLimit;
    private final List<Move> moves;
    private final List<Agent> agents = new ArrayList<>();

    /** Arrivals for which a drop strategy is still being asked, while the session moves on. */
    private final Map<String, SessionEvent> awaitingVerdict = new HashMap<>();

    /** What each session's page showed when somebody last looked at it. */
    private final Map<String, Seen> looks = new HashMap<>();

    private MachineShell shell;
    private long now;
    private long wallOffset = 1_000_000_000;
    private long lastNumber;

    MachineWorld(long seed, Trace trace) {
        this.dice = new Dice(seed);
        this.trace = trace;
        keys = List.of("A", "B", "C").subList(0, 1 + dice.below(3));
        keys.forEach(key -> checkers.put(key, new SessionChecker(key)));
        // Each seed has a mix of its own: with one mix for all, long queues and repeated crashes would be rare.
        modes = Stream.generate(() -> dice.oneIn(3) ? Mode.STEER : dice.pick(List.of(Mode.values())))
                .limit(4)
                .toList();
        routes = 1 + dice.below(2);
        usualCap = dice.pick(List.of(1, 2, 3, 20));
        mainLimit = 1 + dice.below(2);
        moves = List.of(
                new Move(30, this::arrive),
                new Move(10 + dice.below(30), key -> moveAnAgent()),
                new Move(dice.below(8), key -> deferARun()),
                new Move(5 + dice.below(15), key -> pass(dice.pick(PAUSES))),
                new Move(15, key -> announceAGrant()),
                new Move(dice.below(6), key -> attempt(key, cancelOfARecentMessage())),
                new Move(dice.below(4), key -> attempt(key, new SessionEvent.Stop(dice.pick(PEOPLE), Reason.STOPPED))),
                new Move(dice.below(8), key -> restart(dice.oneIn(3))),
                new Move(dice.below(8), this::stopWhatWasSeen),
                new Move(dice.below(8), key -> askOrHearAnAnswer()),
                new Move(3, this::growAnAlbum),
                new Move(2, key -> attempt(key, new SessionEvent.AlbumExpected(route(), "album", dice.oneIn(2)))),
                new Move(dice.below(3), this::beginAConversation),
                new Move(dice.below(8), key -> attempt(key, editOfARecentMessage(key))),
                new Move(dice.below(3), this::refuseLanes),
                new Move(1, this::command),
                new Move(1, key -> attempt(key, new SessionEvent.Tick())));
    }

    void run() {
        boot();
        int floodAt = dice.oneIn(100) ? dice.below(50) : -1;
        for (int step = 0; step < 100; step++) {
            if (step == floodAt) {
                flood(dice.pick(keys));
            }
            dice.weighted(moves, Move::weight).action().accept(dice.pick(keys));
            audit();
        }
        windDown();
    }

    private void arrive(String key) {
        if (awaitingVerdict.containsKey(key)) {
            attempt(key, awaitingVerdict.remove(key));
            return;
        }
        Requester from = dice.pick(PEOPLE);
        Message message = message(key, from, dice.pick(modes));
        int cap = dice.oneIn(8) ? 1 + dice.below(4) : usualCap;
        Optional<Overflow> overflow = Overflows.of(shell.states.get(key), message, cap);
        SessionEvent arrived = new SessionEvent.Arrived(
                message, from, cap, overflow.map(this::verdict).orElse(null));
        if (overflow.isPresent() && dice.oneIn(3)) {
            awaitingVerdict.put(key, arrived);
        } else {
            attempt(key, arrived);
        }
    }

    /** More messages than a summary has lines for. */
    private void flood(String key) {
        awaitingVerdict.remove(key);
        for (int count = 0; count < 115 * routes; count++) {
            Requester from = dice.pick(PEOPLE);
            attempt(key, new SessionEvent.Arrived(message(key, from, Mode.STEER), from, 2, null));
        }
    }

    private Message message(String key, Requester from, Mode mode) {
        String text = "m" + ++lastNumber;
        return new Message(
                lastNumber,
                text,
                key,
                new Origin(route(), Sender.of(from.owner()), TurnMessage.Role.USER, Set.of(from.owner()), true, true),
                new Content(text, List.of(), dice.oneIn(12) ? "album" : null),
                new Handling(mode, dice.pick(WINDOWS), List.of(LaneNames.MAIN), null),
                moment().wallClock());
    }

    private Route route() {
        return Route.of("chat", "route" + dice.below(routes));
    }

    private DropVerdict verdict(Overflow overflow) {
        QueuedMessage anyone =
                overflow.waiting().isEmpty() || dice.oneIn(3) ? overflow.incoming() : dice.pick(overflow.waiting());
        return switch (dice.below(6)) {
            case 0 -> null;
            case 1 -> new DropVerdict.Summarize(anyone);
            case 2 -> new DropVerdict.Drop(anyone);
            default -> dice.pick(List.of(BuiltInDropStrategy.values())).choose(overflow);
        };
    }

    private void growAnAlbum(String key) {
        shell.states.get(key).waiting().stream()
                .filter(entry -> entry.state() == MessageState.WAITING
                        && entry.message().content().album() != null)
                .findFirst()
                .ifPresent(album -> attempt(key, new SessionEvent.AlbumGrew(album.number(), Content.of("part"))));
    }

    private void command(String key) {
        Message command = message(key, dice.pick(PEOPLE), Mode.FOLLOWUP);
        Entry entry = new Entry(
                command,
                new MessageProgress(
                        MessageState.ANSWERED, Via.COMMAND, null, Reason.Code.COMMAND.because("a command"), 0));
        attempt(key, new SessionEvent.Handled(entry, Utterance.commandReply(command, "done")));
    }

    private void beginAConversation(String key) {
        attempt(
                key,
                new SessionEvent.Reconfigured(
                        new SessionRecord(key, key + ++lastNumber, lastNumber, QueueOverride.NONE, 0)));
    }

    /** Somebody looks at the session, and at their next move asks to stop what they saw. */
    private void stopWhatWasSeen(String key) {
        SessionState state = shell.states.get(key);
        Requester requester = dice.pick(PEOPLE);
        Seen seen = looks.remove(key);
        if (seen == null) {
            looks.put(key, new Seen(checkers.get(key).liveRun(), lastNumber));
            SessionChecker.require(
                    !Cancellations.hasChanged(state, requester, looks.get(key)), "a fresh look shows no change");
        } else if (!Cancellations.hasChanged(state, requester, seen)) {
            SessionEvent stop = new SessionEvent.Stop(requester, Reason.STOPPED);
            trace.add(now, () -> key + ": the next stop is for " + seen);
            SessionChecker.checkGuardedStop(
                    seen, SessionMachine.step(state, stop, moment()).ended(MessageState.CANCELLED));
            attempt(key, stop);
        }
    }

    private void askOrHearAnAnswer() {
        if (!agents.isEmpty()) {
            Agent agent = agents.getLast();
            attempt(agent.key, new SessionEvent.Waiting(agent.run, dice.oneIn(2)));
            Message asker = message(agent.key, dice.pick(PEOPLE), Mode.FOLLOWUP);
            attempt(agent.key, new SessionEvent.Told(agent.run, Utterance.notice(asker, "May I?")));
        }
    }

    /** Whatever has become of that message. A deletion needs no move of its own, since it is an admin's cancel. */
    private SessionEvent editOfARecentMessage(String key) {
        long number = lastNumber - dice.below(8);
        boolean isAlbum = shell.states
                .get(key)
                .open()
                .anyMatch(entry ->
                        entry.number() == number && entry.message().content().album() != null);
        return new SessionEvent.Edited(
                number, new Content("m" + number + " edit " + dice.below(1000), List.of(), isAlbum ? "album" : null));
    }

    private SessionEvent cancelOfARecentMessage() {
        long number = lastNumber - dice.below(8);
        // A summary has the negated number of its newest line.
        return new SessionEvent.Cancel(dice.pick(PEOPLE), dice.oneIn(8) ? -number : number);
    }

    /** An agent takes no notice of an abort or of the loss of its lanes: it goes on until it happens to end. */
    private void moveAnAgent() {
        if (agents.isEmpty()) {
            return;
        }
        Agent agent = dice.oneIn(2) ? agents.getLast() : dice.pick(agents);
        int choice = dice.below(20);
        if (choice < 11) {
            attempt(agent.key, steeringMove(agent));
        } else if (choice < 13) {
            attempt(agent.key, new SessionEvent.Said(agent.run, 0, "so far"));
        } else if (choice < 14) {
            attempt(agent.key, new SessionEvent.GivenUp(agent.run, Reason.Code.STALLED.because("it stalled")));
        } else {
            finish(agent, choice < 19 ? RunResult.answer("the answer") : RunResult.failed("it broke"));
        }
    }

    private void deferARun() {
        if (!agents.isEmpty()) {
            Agent agent = agents.removeLast();
            long patienceMs = dice.pick(List.of(0L, 5000L, Long.MAX_VALUE, Long.MAX_VALUE));
            shell.apply(
                    agent.key,
                    new SessionEvent.Deferred(agent.run, UNAVAILABLE, patienceMs, 0, dice.oneIn(4)),
                    moment(),
                    true);
        }
    }

    /** As when a turn has waited too long for its runtime. */
    private void refuseLanes(String key) {
        if (!checkers.get(key).isHeld()) {
            attempt(key, new SessionEvent.LanesRefused(UNAVAILABLE));
        }
    }

    private SessionEvent steeringMove(Agent agent) {
        if (!agent.hasBatch) {
            return new SessionEvent.SteersWanted(agent.run, dice.oneIn(3));
        }
        return dice.oneIn(3)
                ? new SessionEvent.SteersDeclined(agent.run, Reason.Code.NOT_TAKEN.because("not now"))
                : new SessionEvent.SteersConfirmed(agent.run, dice.oneIn(3));
    }

    private void finish(Agent agent, RunResult result) {
        // It stays now and then, as a helper thread of a run that has returned would.
        if (!dice.oneIn(5)) {
            agents.remove(agent);
        }
        shell.apply(agent.key, new SessionEvent.Finished(agent.run, 0, result), moment(), true);
    }

    private void announceAGrant() {
        List<String> granted = shell.granted();
        if (!granted.isEmpty()) {
            shell.announceGrant(dice.pick(granted), moment());
        }
    }

    /** Only the timers that the machine asked for fire, so one that it forgot leaves its session stuck. */
    private void pass(long millis) {
        long end = now + millis;
        while (true) {
            String next = Collections.min(keys, Comparator.comparingLong(this::wakeAt));
            if (wakeAt(next) > end) {
                now = end;
                return;
            }
            now = wakeAt(next);
            shell.apply(next, new SessionEvent.Tick(), moment(), true);
            SessionChecker.require(wakeAt(next) > now, "a tick sets no timer for the past");
        }
    }

    private long wakeAt(String key) {
        return shell.states.get(key).pace().wakeAt();
    }

    private void restart(boolean clean) {
        trace.add(now, () -> clean ? "== a clean stop" : "== a crash");
        if (clean) {
            keys.forEach(key -> shell.apply(key, new SessionEvent.Suspend(), moment(), true));
        }
        checkers.values().forEach(checker -> checker.processEnded(clean));
        agents.clear();
        awaitingVerdict.clear();
        wallOffset += dice.pick(List.of(0, 300, 86_400_000, -86_400_000));
        boot();
    }

    private void boot() {
        shell = new MachineShell(store, mainLimit, this::committed);
        keys.forEach(key -> shell.restore(key, moment()));
    }

    /** With no more input, everything must end, whether the agents ever return or not. */
    private void windDown() {
        trace.add(now, () -> "== input stops");
        boolean agentsHang = dice.oneIn(10);
        for (long round = 0; !shell.states.values().stream().allMatch(SessionState::isIdle); round++) {
            SessionChecker.require(round <= 4 * lastNumber + 10, "everything ends once input stops");
            announceAGrant();
            // A question expires, so even a run that hangs waits for no person for good.
            List.copyOf(agents).stream()
                    .filter(agent -> checkers.get(agent.key).waitsForAPerson())
                    .forEach(agent ->
                            shell.apply(agent.key, new SessionEvent.Waiting(agent.run, false), moment(), true));
            if (!agentsHang) {
                List.copyOf(agents).forEach(agent -> finish(agent, RunResult.answer("the answer")));
            }
            pass(agentsHang ? MachineShell.TIMEOUT_MS : 10_000);
            audit();
        }
        checkers.values().forEach(checker -> checker.allEnded(store));
        LaneView main = shell.lanes.view().getFirst();
        SessionChecker.require(
                main.active() + main.waiting() + shell.lanes.sessionHolders().size() == 0, "every lane is free");
    }

    private void attempt(String key, SessionEvent event) {
        boolean commits = !dice.oneIn(25);
        if (!commits) {
            trace.add(now, () -> key + ": " + Wording.of(event) + " -> the commit fails");
        }
        shell.apply(key, event, moment(), commits);
    }

    private void committed(String key, SessionEvent event, Transition transition) {
        trace.add(
                now,
                () -> key + ": " + (event == null ? "restored" : Wording.of(event)) + " -> " + Wording.of(transition));
        checkers.get(key).committed(event, transition, now);
        if (event instanceof SessionEvent.SteersConfirmed || event instanceof SessionEvent.SteersDeclined) {
            setHasBatch(((SessionEvent.OfRun) event).run(), false);
        }
        for (Effect effect : transition.effects()) {
            if (effect instanceof Effect.Launch(Run run)) {
                agents.add(new Agent(key, run.id()));
            } else if (effect instanceof Effect.Offer offer && !offer.messages().isEmpty()) {
                setHasBatch(offer.run(), true);
            }
        }
    }

    private void setHasBatch(RunId run, boolean value) {
        agents.stream().filter(agent -> agent.run.equals(run)).forEach(agent -> agent.hasBatch = value);
    }

    private void audit() {
        List<Entry> open = FaultyStore.openMessages(store);
        List<RunRecord> runs = store.openRuns();
        checkers.forEach((key, checker) -> checker.audit(shell.states.get(key), open, runs, now));
        SessionChecker.require(
                checkers.values().stream().filter(SessionChecker::isHeld).count() <= mainLimit,
                "runs keep to the limit of their lane");
    }

    private Moment moment() {
        return new Moment(now, now + wallOffset);
    }

    private record Move(int weight, Consumer<String> action) {}

    private static final class Agent {
        final String key;
        final RunId run;
        boolean hasBatch;

        Agent(String key, RunId run) {
            this.key = key;
            this.run = run;
        }
    }
}
