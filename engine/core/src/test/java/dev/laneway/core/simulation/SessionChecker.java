package dev.laneway.core.simulation;

import dev.laneway.core.internal.queue.Effect;
import dev.laneway.core.internal.queue.Moment;
import dev.laneway.core.internal.queue.Run;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.internal.queue.Transition;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.message.Via;
import dev.laneway.core.session.Seen;
import dev.laneway.core.simulation.Ledger.Item;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Holds one session to the queue's rules. It keeps books of its own from the events and the effects, and calls nothing
 * of the machine; the machine's state is read only to compare it with the store.
 */
final class SessionChecker {
    private static final long GRACE_MS = 10_000;
    private static final long ALBUM_FETCH_MS = 60_000;
    private static final int SUMMARY_LINES = 100;
    private static final int CRASHES = 3;

    private final String key;
    private final Ledger ledger = new Ledger();

    /** The run that has the session's lanes. */
    private Turn holder;

    /** The run that a restart cut or its runtime deferred, until it is resumed or ended. */
    private Turn cut;

    /** The conversations that {@code /new} has replaced, and that the store has not been told to end. */
    private final Set<String> replaced = new HashSet<>();

    private String conversation;
    private boolean claimsLanes;
    private long couldStartSince;
    private SessionEvent event;
    private long now;

    SessionChecker(String key) {
        this.key = key;
        conversation = key;
    }

    static void require(boolean holds, String rule, Object... about) {
        if (!holds) {
            throw new AssertionError("broken: " + rule + " " + Arrays.toString(about));
        }
    }

    boolean isHeld() {
        return holder != null;
    }

    boolean waitsForAPerson() {
        return holder != null && holder.waitingSince != Moment.NEVER;
    }

    /** The id of the live run's lead, or null. */
    String liveRun() {
        return holder != null && holder.stoppedAt == Moment.NEVER ? holder.id.leadId() : null;
    }

    /** What has been handed to the run that was seen goes with that run. */
    static void checkGuardedStop(Seen seen, List<Entry> cancelled) {
        for (Entry entry : cancelled) {
            RunId run = entry.progress().run();
            require(
                    entry.number() <= seen.newest()
                            || !entry.message().isFromPeople()
                            || (run != null && run.leadId().equals(seen.runId())),
                    "a guarded stop cancels only what was seen",
                    entry);
        }
    }

    void committed(SessionEvent cause, Transition transition, long at) {
        event = cause;
        now = at;
        boolean wasIdle = holder == null && ledger.open().findAny().isEmpty() && cut == null;
        if (wasIdle || holder != null || claimsLanes || cause == null || hasAlbum()) {
            couldStartSince = now;
        }
        List<Item> queuedBefore = ledger.queued().toList();
        Turn before = holder;
        noteEvent();
        transition.utterances().forEach(this::checkUtterance);
        transition.effects().forEach(effect -> follow(effect, transition));
        checkConversations(transition);
        if (before != null && before.stoppedAt != Moment.NEVER) {
            require(before.members.stream().allMatch(item -> item.state.isOutcome()), "a run's messages end with it");
        }
        if (holder != null && holder.stoppedAt == Moment.NEVER) {
            require(
                    holder.offered.stream().noneMatch(item -> item.state.isOutcome()),
                    "what a live run holds stays open");
        }
        if (event instanceof SessionEvent.Arrived arrived) {
            checkArrival(arrived, queuedBefore, wasIdle);
        } else if (event instanceof SessionEvent.Stop(Requester requester, Reason reason)) {
            require(
                    ledger.open()
                            .filter(item -> item.mayBeCancelledBy(requester))
                            .allMatch(item -> isInALiveRun(item) || isInACutRun(item)),
                    "a stop leaves nothing of the requester's but what was handed to somebody else's run");
        } else if (event instanceof SessionEvent.Deferred deferred
                && before != null
                && before.id.equals(deferred.run())) {
            require(holder == null, "a deferred run gives up its lanes");
            require(before == cut || before.stoppedAt != Moment.NEVER, "a deferred run waits or ends");
            require(
                    before != cut
                            || before.members.stream()
                                    .allMatch(item -> item.state.isOutcome()
                                            || item.hasAnswer
                                            || transition
                                                            .statusOf(item.number())
                                                            .state()
                                                    == MessageState.WAITING),
                    "senders see that a deferred run's messages wait");
        } else if (event instanceof SessionEvent.Handled) {
            require(holder == before && transition.utterances().size() == 1, "a command is answered at once");
        } else if (event instanceof SessionEvent.Told told) {
            require(
                    transition.utterances().size() == (told.run().leadId().equals(liveRun()) ? 1 : 0),
                    "the live run's question is put, and no other's");
        }
    }

    private void checkConversations(Transition transition) {
        Turn unfinished = unfinished();
        String inUse = unfinished == null ? null : unfinished.conversation;
        for (Change change : transition.changes()) {
            if (change instanceof Change.EndConversation(String ended)) {
                require(replaced.remove(ended) && !ended.equals(inUse), "a conversation ends once, after its last run");
            }
        }
        require(replaced.stream().allMatch(old -> old.equals(inUse)), "a replaced conversation ends with its run");
    }

    private Turn unfinished() {
        return holder != null && holder.stoppedAt == Moment.NEVER ? holder : cut;
    }

    private boolean isInALiveRun(Item item) {
        return holder != null
                && holder.stoppedAt == Moment.NEVER
                && (holder.offered.contains(item) || (holder.members.contains(item) && !holder.owners.contains(item)));
    }

    private boolean isInACutRun(Item item) {
        return cut != null && cut.members.contains(item) && !cut.owners.contains(item);
    }

    private boolean hasAlbum() {
        return ledger.open().anyMatch(Item::isAlbum);
    }

    private boolean isFromHolder() {
        return holder != null
                && event instanceof SessionEvent.OfRun ofRun
                && ofRun.run().equals(holder.id);
    }

    private void noteEvent() {
        if (event == null) {
            ledger.open().forEach(item -> item.completeAt = now + Ledger.ALBUM_QUIET_MS);
        } else if (event instanceof SessionEvent.Arrived arrived) {
            ledger.admit(arrived.message(), now);
        } else if (event instanceof SessionEvent.AlbumGrew(long number, Content part)) {
            ledger.get(number).text += "\n" + part.text();
            ledger.get(number).completeAt = now + Ledger.ALBUM_QUIET_MS;
        } else if (event instanceof SessionEvent.AlbumExpected part) {
            ledger.queued()
                    .filter(item -> item.message.route().equals(part.route()) && item.completeAt > now)
                    .forEach(
                            item -> item.completeAt = now + (part.fetching() ? ALBUM_FETCH_MS : Ledger.ALBUM_QUIET_MS));
        } else if (event instanceof SessionEvent.Reconfigured(SessionRecord record)) {
            replaced.add(conversation);
            conversation = record.conversation();
        } else if (event instanceof SessionEvent.Waiting waiting && isFromHolder()) {
            holder.setWaiting(waiting.waiting(), now);
        } else if (event instanceof SessionEvent.Edited(long number, Content content)) {
            ledger.open()
                    .filter(item -> item.number() == number
                            && !item.consumed
                            && (holder == null || !holder.offered.contains(item)))
                    .forEach(item -> item.text = content.text());
        } else if (event instanceof SessionEvent.SteersConfirmed confirmed && isFromHolder()) {
            if (confirmed.afterAnswer() && !holder.offered.isEmpty() && holder.stoppedAt == Moment.NEVER) {
                holder.members.forEach(item -> item.hasAnswer = true);
            }
            holder.offered.stream().filter(item -> !item.state.isOutcome()).forEach(item -> consume(holder, item));
            holder.offered = List.of();
        } else if (event instanceof SessionEvent.SteersDeclined && isFromHolder()) {
            takeBackOffer();
        }
    }

    private void takeBackOffer() {
        holder.offered.forEach(item -> item.givenBack = true);
        holder.offered = List.of();
    }

    private static void consume(Turn turn, Item item) {
        require(!item.consumed, "no text reaches the agent twice", item);
        item.consumed = true;
        turn.members.add(item);
    }

    private void checkUtterance(Utterance utterance) {
        if (utterance.kind() == Utterance.Kind.ANSWER) {
            require(isFromHolder() && holder.stoppedAt == Moment.NEVER, "only the live run speaks");
            require(utterance.about().route().equals(holder.route), "a reply goes to the route that asked");
        }
    }

    private void follow(Effect effect, Transition transition) {
        switch (effect) {
            case Effect.ClaimLanes claim -> claimsLanes = true;
            case Effect.ReleaseLanes release -> release();
            case Effect.Launch(Run run) -> launch(run);
            case Effect.Offer offer -> offer(offer);
            case Effect.Concluded end -> conclude(end, transition);
            case Effect.Report(MessageStatus status) -> report(status, transition);
            case Effect.Abort abort ->
                require(holder != null && abort.run().equals(holder.id), "aborts hit the holder");
            case Effect.Deferred deferred -> defer(deferred, transition);
            case Effect.QueueMoved moved -> {}
        }
    }

    private void release() {
        if (holder != null) {
            boolean returned = event instanceof SessionEvent.OfEnd && isFromHolder();
            require(
                    returned || now - GRACE_MS >= holder.stoppedAt,
                    "a run keeps its lanes until it returns or its grace ends");
            takeBackOffer();
            if (holder.stoppedAt == Moment.NEVER) {
                cut = holder;
            }
        }
        holder = null;
        claimsLanes = false;
    }

    private void defer(Effect.Deferred deferred, Transition transition) {
        require(
                event instanceof SessionEvent.Deferred asked
                        && asked.patienceMs() > 0
                        && cut != null
                        && cut.id.equals(deferred.run()),
                "only a live run that may wait is deferred");
        // The lines that it gives back may overfill their summary, and a sender is told of a drop.
        require(
                transition.utterances().size()
                        <= transition.ended(MessageState.DROPPED).size(),
                "a deferred run says nothing");
        cut.wasDeferred = true;
    }

    private void launch(Run run) {
        require(holder == null && claimsLanes, "at most one run holds a session");
        List<Message> shown = run.entries().stream().map(Entry::message).toList();
        List<Item> items = present(shown, run.lead().route());
        if (cut != null) {
            require(run.id().equals(cut.id) && items.containsAll(cut.members), "a cut run resumes with all it had");
            require(
                    run.record().launches() > 1 && cut.crashes < CRASHES,
                    "a run is told that it resumes, twice at most");
            holder = cut;
            cut = null;
        } else {
            checkTurnOrder(
                    shown.stream().filter(message -> !message.isSummary()).toList());
            holder = new Turn(run.id(), run.lead().route(), conversation, items);
            items.forEach(item -> consume(holder, item));
            items.forEach(item -> require(
                    item.state == MessageState.RUNNING || item.state == MessageState.SUMMARIZED,
                    "a message that has ended does not run",
                    item));
        }
        holder.startedAt = now;
        holder.waitingSince = Moment.NEVER;
    }

    private void checkTurnOrder(List<Message> batch) {
        boolean interrupts = batch.size() == 1 && batch.getFirst().mode() == Mode.INTERRUPT;
        require(interrupts || ledger.queued().noneMatch(item -> item.is(Mode.INTERRUPT)), "an interrupt goes first");
        for (Message message : batch) {
            require(batch.size() == 1 || message.mode() == Mode.COLLECT, "only collect messages share a turn");
            require(
                    interrupts || ledger.queued().noneMatch(item -> item.number() < message.number()),
                    "turns go oldest first",
                    message.id());
            require(
                    interrupts
                            || ledger.open()
                                    .noneMatch(item -> item.via == Via.SUMMARY
                                            && item.message.route().equals(message.route())),
                    "a summary goes ahead of the survivors");
        }
    }

    private void offer(Effect.Offer offer) {
        if (offer.messages().isEmpty()) {
            return;
        }
        require(
                holder != null && holder.id.equals(offer.run()) && holder.stoppedAt == Moment.NEVER,
                "only the live run is steered");
        require(holder.offered.isEmpty(), "one batch is out at a time");
        holder.offered = present(offer.messages(), holder.route);
        for (Item item : holder.offered) {
            require(!item.consumed && !item.state.isOutcome(), "no text reaches the agent twice", item);
            if (item.via != Via.SUMMARY) {
                require(item.is(Mode.STEER) && !item.givenBack, "only steers are steered, and each once", item);
                require(
                        ledger.queued()
                                .filter(other -> other.is(Mode.STEER) && other.number() < item.number())
                                .filter(other -> other.message.route().equals(holder.route))
                                .allMatch(holder.offered::contains),
                        "a steer passes no earlier steer of its route",
                        item);
            }
        }
    }

    /** Checks what the agent is shown, and returns the messages whose words are in it. */
    private List<Item> present(List<Message> shown, Route route) {
        List<Item> items = new ArrayList<>();
        for (Message message : shown) {
            List<Item> sources = ledger.wordsIn(message);
            Item first = sources.getFirst();
            if (message.isSummary()) {
                require(message.origin().role() == TurnMessage.Role.ENGINE, "a summary borrows nobody's role");
                require(sources.size() <= SUMMARY_LINES, "a summary has 100 lines at most");
                sources.forEach(line -> require(
                        message.text().contains(line.text.replace('\n', ' ')), "a line is as last edited", line));
            } else {
                require(message.origin().equals(first.message.origin()), "a message keeps its sender", first);
                require(message.text().equals(first.text), "a message keeps all of its text", first);
                require(
                        !first.isAlbum() || now >= first.completeAt || cut != null,
                        "an album waits for its parts",
                        first);
            }
            items.addAll(sources);
        }
        items.forEach(item -> require(item.message.route().equals(route), "text never crosses routes", item));
        return items;
    }

    private void conclude(Effect.Concluded end, Transition transition) {
        Turn turn = holder != null ? holder : cut;
        require(turn != null && turn.id.equals(end.run()) && turn.stoppedAt == Moment.NEVER, "a run ends once");
        RunResult result = isFromHolder() && event instanceof SessionEvent.Finished done ? done.result() : null;
        if (end.outcome() == MessageState.ANSWERED) {
            require(
                    result instanceof RunResult.Answered && says(transition, Utterance.Kind.ANSWER),
                    "answered means that the reply is stored");
        } else if (end.outcome() == MessageState.CANCELLED) {
            require(turn.owners.stream().anyMatch(this::isCancelled), "only an owner or an admin stops a run");
        } else {
            boolean givenUp = isFromHolder() && event instanceof SessionEvent.GivenUp;
            boolean timedOut = holder != null && holder.workedFor(now) >= MachineShell.TIMEOUT_MS;
            require(
                    result instanceof RunResult.Failed
                            || givenUp
                            || waitedTooLong(turn)
                            || timedOut
                            || turn.crashes == CRASHES,
                    "a run fails for a cause");
            require(says(transition, Utterance.Kind.NOTICE), "the sender is told of a failure");
        }
        turn.stoppedAt = now;
        turn.members.forEach(item -> require(
                item.state.isOutcome()
                        || transition.statusOf(item.number()).state()
                                == (item.hasAnswer ? MessageState.ANSWERED : end.outcome()),
                "a run's messages share its outcome, unless they had their answer",
                item));
        cut = null;
    }

    private boolean waitedTooLong(Turn turn) {
        if (event instanceof SessionEvent.Deferred deferred && isFromHolder()) {
            return deferred.patienceMs() == 0
                    || (deferred.patienceMs() < Long.MAX_VALUE && turn.wasDeferred && !deferred.progressed());
        }
        return event instanceof SessionEvent.LanesRefused && turn == cut;
    }

    private static boolean says(Transition transition, Utterance.Kind kind) {
        return transition.utterances().stream().anyMatch(utterance -> utterance.kind() == kind);
    }

    /** Whether the event asks, with the right to, that this message or the run that it started be ended. */
    private boolean isCancelled(Item item) {
        if (event instanceof SessionEvent.Cancel(Requester requester, long number)) {
            boolean namesItsSummary = number < 0 && item.state == MessageState.SUMMARIZED;
            return (number == item.number() || namesItsSummary) && item.mayBeCancelledBy(requester);
        }
        if (event instanceof SessionEvent.Arrived arrived) {
            return arrived.message().mode() == Mode.INTERRUPT
                    && item.mayBeCancelledBy(arrived.sender())
                    && (item.consumed || item.is(Mode.INTERRUPT));
        }
        return event instanceof SessionEvent.Stop stop && item.mayBeCancelledBy(stop.requester());
    }

    private void report(MessageStatus status, Transition transition) {
        Item item = ledger.get(status.message().number());
        if (item == null) {
            require(status.message().isSummary() || event instanceof SessionEvent.Handled, "no message is invented");
            return;
        }
        require(!item.state.isOutcome(), "a message has exactly one outcome", item);
        require(!status.state().isOutcome() || !status.progress().reason().isBlank(), "an outcome has a reason", item);
        if (status.state() == MessageState.WAITING && cut != null && cut.members.contains(item)) {
            require(
                    status.progress().why().code() == Reason.Code.UNAVAILABLE,
                    "a run's message waits only for its runtime",
                    item);
            // It is still the run's, and takes no place in the queue.
            return;
        }
        boolean mayGiveWay = item.state == MessageState.WAITING && !item.is(Mode.INTERRUPT);
        boolean justified = switch (status.state()) {
            case WAITING -> !item.consumed && (status.entry().via() != Via.SUMMARY || mayGiveWay);
            case STEERING -> !item.consumed;
            case RUNNING -> item.consumed || launches(transition);
            case SUMMARIZED -> mayGiveWay && (item.consumed || launches(transition));
            case ANSWERED -> item.consumed && ends(transition);
            case FAILED -> item.consumed ? ends(transition) : event instanceof SessionEvent.LanesRefused;
            case CANCELLED -> item.consumed ? ends(transition) || holder.stoppedAt != Moment.NEVER : isCancelled(item);
            case SUPERSEDED -> item.is(Mode.INTERRUPT) && !item.consumed && isCancelled(item);
            case REJECTED ->
                mayGiveWay
                        && event instanceof SessionEvent.Arrived it
                        && it.message().equals(item.message);
            case DROPPED ->
                mayGiveWay
                        && (item.via == Via.SUMMARY
                                ? linesBeside(item, transition) > SUMMARY_LINES
                                : event instanceof SessionEvent.Arrived);
        };
        require(justified, "a message moves only for a cause", item, item.state, status.state());
        ledger.record(item, status.progress());
    }

    /** A message that is folded and summarized in one transition is never seen as a line, but was one. */
    private long linesBeside(Item line, Transition transition) {
        List<Long> summarized = transition.ended(MessageState.SUMMARIZED).stream()
                .map(Entry::number)
                .toList();
        return ledger.open()
                .filter(item -> item.via == Via.SUMMARY || summarized.contains(item.number()))
                .filter(item -> item.message.route().equals(line.message.route()))
                .count();
    }

    private static boolean launches(Transition transition) {
        return transition.effects().stream().anyMatch(Effect.Launch.class::isInstance);
    }

    private static boolean ends(Transition transition) {
        return transition.effects().stream().anyMatch(Effect.Concluded.class::isInstance);
    }

    private void checkArrival(SessionEvent.Arrived arrived, List<Item> queuedBefore, boolean wasIdle) {
        Item incoming = ledger.get(arrived.message().number());
        int room = Math.max(arrived.cap(), queuedBefore.size() + (incoming.is(Mode.INTERRUPT) ? 1 : 0));
        require(ledger.queued().count() <= room, "the cap bounds the queue");
        long victims = Stream.concat(queuedBefore.stream(), Stream.of(incoming))
                .filter(item -> item.via == Via.SUMMARY
                        || item.state == MessageState.DROPPED
                        || item.state == MessageState.REJECTED)
                .count();
        require(victims <= (queuedBefore.size() < arrived.cap() ? 0 : 1), "only a full queue evicts, and one at most");
        require(!wasIdle || claimsLanes || incoming.isAlbum(), "a message to an idle session goes at once");
        if (incoming.is(Mode.INTERRUPT) && holder != null && holder.stoppedAt == Moment.NEVER) {
            require(
                    holder.owners.stream()
                            .noneMatch(item -> item != incoming && item.mayBeCancelledBy(arrived.sender())),
                    "an interrupt stops what its sender may");
        }
    }

    void processEnded(boolean clean) {
        if (holder != null && holder.stoppedAt == Moment.NEVER) {
            cut = holder;
            cut.crashes += clean ? 0 : 1;
            cut.offered = List.of();
        }
        holder = null;
        claimsLanes = false;
    }

    /** Between events: nothing is overdue, and the store, the memory and the senders' view agree. */
    void audit(SessionState memory, List<Entry> allOpen, List<RunRecord> allRuns, long at) {
        if (holder == null) {
            require(
                    claimsLanes
                            || memory.isIdle()
                            || hasAlbum()
                            || at - couldStartSince < 5 * MachineWorld.MAX_WINDOW_MS,
                    "a turn is delayed by five windows at most");
        } else if (holder.stoppedAt == Moment.NEVER) {
            require(holder.workedFor(at) < MachineShell.TIMEOUT_MS, "a run times out");
        } else {
            require(at - holder.stoppedAt < GRACE_MS, "a run that ignores an abort loses its lanes");
        }
        List<Entry> stored = allOpen.stream()
                .filter(entry -> entry.message().session().equals(key))
                .toList();
        List<Entry> remembered = memory.open()
                .map(entry -> entry.state() == MessageState.STEERING ? entry.with(MessageProgress.QUEUED) : entry)
                .sorted(Comparator.comparingLong(Entry::number))
                .toList();
        require(stored.equals(remembered), "the store agrees with memory", stored, remembered);
        require(
                memory.open()
                                .filter(entry -> !entry.message().isSummary())
                                .filter(entry -> ledger.get(entry.number()).state == entry.state())
                                .count()
                        == ledger.open().count(),
                "senders are told of every change");
        Turn unfinished = unfinished();
        require(
                allRuns.stream()
                        .filter(run -> run.session().equals(key))
                        .map(RunRecord::id)
                        .toList()
                        .equals(unfinished == null ? List.of() : List.of(unfinished.id)),
                "the store has a run until it ends, and no longer");
    }

    void allEnded(Store store) {
        for (Item item : ledger.all()) {
            require(item.state.isOutcome(), "everything ends once input stops", item);
            require(store.message(item.number()).orElseThrow().state() == item.state, "the outcome is stored", item);
            require(
                    item.state != MessageState.SUMMARIZED || item.consumed,
                    "a summarized line reached the agent",
                    item);
        }
    }

    private static final class Turn {
        final RunId id;
        final Route route;
        final String conversation;
        final List<Item> owners;
        final List<Item> members = new ArrayList<>();
        List<Item> offered = List.of();
        long startedAt;
        long waitingSince = Moment.NEVER;
        long stoppedAt = Moment.NEVER;
        int crashes;
        boolean wasDeferred;

        Turn(RunId id, Route route, String conversation, List<Item> owners) {
            this.id = id;
            this.route = route;
            this.conversation = conversation;
            this.owners = owners;
        }

        /** Waiting for a person does not count. */
        long workedFor(long now) {
            return Math.min(now, waitingSince) - startedAt;
        }

        void setWaiting(boolean waiting, long now) {
            startedAt = now - workedFor(now);
            waitingSince = waiting ? now : Moment.NEVER;
        }
    }
}
