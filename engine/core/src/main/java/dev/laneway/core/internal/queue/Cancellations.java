package dev.laneway.core.internal.queue;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.Trace;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.message.Via;
import dev.laneway.core.queue.Cancellation.Verdict;
import dev.laneway.core.session.Seen;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ends messages on somebody's request, as far as that person may. */
public final class Cancellations {
    private static final int EXCERPT_LENGTH = 40;

    private Cancellations() {}

    /** What a {@link SessionEvent.Cancel} would meet. */
    public static Verdict check(SessionState state, Requester requester, long number) {
        return check(state.waiting(), state.folded(), state.run(), requester, number);
    }

    /** Whether a message that the requester may cancel is shown in another state than the one seen, if one was. */
    public static boolean hasChanged(
            SessionState state, Requester requester, Entry entry, @Nullable MessageState seen) {
        Run run = state.run();
        Entry shown = run == null ? entry : run.asShown(entry);
        return seen != null && seen != shown.state() && requester.mayCancel(entry.message());
    }

    /** Whether a stop would meet another run than the one seen, or a person's waiting message that was not seen. */
    public static boolean hasChanged(SessionState state, Requester requester, Seen seen) {
        Run run = state.run();
        // Neither a run that waits to be resumed nor a heartbeat is shown as a live run.
        boolean isSameRun = seen.runId() == null
                ? run == null || !run.isLive() || run.lead().origin().isHeartbeat()
                : run != null
                        && run.phase() != Run.Phase.STOPPING
                        && run.id().leadId().equals(seen.runId());
        // A run is stopped with all of its messages, whoever sent them.
        boolean stopsRun = run != null && run.mayBeStoppedBy(requester);
        // What the run that was seen has taken goes with it. What another has, one that is put off or stopping, waits.
        return !isSameRun
                || state.open()
                        .filter(entry -> entry.state() == MessageState.WAITING || seen.runId() == null)
                        .filter(entry -> entry.number() > seen.newest()
                                && entry.message().isFromPeople())
                        .anyMatch(entry -> requester.mayCancel(entry.message())
                                || (stopsRun && entry.state() == MessageState.RUNNING));
    }

    private static Verdict check(
            List<Entry> waiting, List<Entry> folded, @Nullable Run run, Requester requester, long number) {
        List<Entry> offeredLines =
                run == null || run.offer() == null ? List.of() : run.offer().lines();
        Entry entry = Stream.of(waiting, folded, offeredLines, run == null ? List.<Entry>of() : run.entries())
                .flatMap(List::stream)
                .filter(candidate -> candidate.number() == number)
                .findAny()
                .orElse(null);
        if (entry == null) {
            return Verdict.UNKNOWN;
        }
        if (!requester.mayCancel(entry.message())) {
            return Verdict.FORBIDDEN;
        }
        return entry.via() == Via.STEER || offeredLines.contains(entry) ? Verdict.HANDED_OVER : Verdict.CANCELLED;
    }

    static void cancel(Step step, Requester requester, long number) {
        if (check(step.waiting, step.folded, step.run, requester, number) == Verdict.CANCELLED
                && !cancelWaiting(step, entry -> entry.number() == number, Reason.CANCELLED)) {
            Runs.stop(step, MessageState.CANCELLED, Reason.CANCELLED);
        }
        tellSenders(step, requester);
    }

    static void stop(Step step, Requester requester, Reason reason) {
        stopAllOf(step, requester, reason);
        // An erasure is no news to tell, and its notice would quote what it erases.
        if (reason.equals(Reason.STOPPED) || reason.code() == Reason.Code.NEW_CONVERSATION) {
            tellSenders(step, requester);
        }
    }

    private static void stopAllOf(Step step, Requester requester, Reason reason) {
        Run run = step.run;
        Predicate<Entry> requesters = entry -> requester.mayCancel(entry.message());
        if (run != null && run.isLive() && !run.mayBeStoppedBy(requester)) {
            // The run goes on with what it was handed, so calling that cancelled would be untrue.
            cancelWaiting(step, requesters.and(entry -> entry.state() != MessageState.STEERING), reason);
            return;
        }
        // Waiting turns go first. That includes unconfirmed steers, which would otherwise come back as follow-ups and
        // start the very work that their sender has just stopped.
        cancelWaiting(step, requesters, reason);
        if (run == null) {
            return;
        }
        if (run.offer() != null) {
            List<Entry> lines = run.offer().lines();
            lines.stream().filter(requesters).forEach(line -> step.end(line, MessageState.CANCELLED, reason));
            step.run = run.withOffer(new Run.Offer(
                    run.offer().summary(),
                    lines.stream().filter(requesters.negate()).toList()));
        }
        if (run.mayBeStoppedBy(requester)) {
            Runs.stop(step, MessageState.CANCELLED, reason);
        }
    }

    /** Whoever cancels knows of it. The others would wait for an answer that never comes, so each of them gets a notice. */
    private static void tellSenders(Step step, Requester requester) {
        if (!requester.admin() || requester.owner().equals(Trace.PLATFORM)) {
            return;
        }
        Map<Origin, List<Message>> lost = new LinkedHashMap<>();
        for (Entry entry : step.ended(MessageState.CANCELLED)) {
            Origin origin = entry.message().origin();
            boolean isOwn = origin.owners().contains(requester.owner())
                    || (requester.equals(Requester.ADMIN)
                            && origin.route().channel().equals(Submission.DEFAULT_CHANNEL));
            if (origin.role() == TurnMessage.Role.USER && !isOwn) {
                lost.computeIfAbsent(origin, first -> new ArrayList<>()).add(entry.message());
            }
        }
        for (List<Message> messages : lost.values()) {
            messages.sort(Comparator.comparingLong(Message::number));
            String what = messages.size() == 1 ? "your message" : messages.size() + " of your messages, from";
            String first = messages.getFirst().content().excerpt(EXCERPT_LENGTH).replace('`', '\'');
            String text = "An admin cancelled " + what + " `" + first + "`" + (messages.size() == 1 ? "." : " on.");
            step.say(Utterance.notice(messages.getLast(), text).answering(messages));
        }
    }

    /** Clears the way for an interrupt. */
    static void interrupt(Step step, Requester sender) {
        step.dequeue(entry -> entry.message().mode() == Mode.INTERRUPT && sender.mayCancel(entry.message()))
                .forEach(entry -> step.end(
                        entry,
                        MessageState.SUPERSEDED,
                        Reason.Code.INTERRUPTED.because("a newer interrupt replaced it")));
        if (step.run != null && step.run.mayBeStoppedBy(sender)) {
            Runs.stop(step, MessageState.CANCELLED, Reason.Code.INTERRUPTED.because("a newer message interrupted it"));
            tellSenders(step, sender);
        }
    }

    /** A heartbeat gives way to a person, whatever the mode. Returns whether its run was stopped. */
    static boolean dismissHeartbeat(Step step) {
        Reason reason = Reason.Code.YIELDED.because("a person wrote");
        Predicate<Entry> heartbeat = entry -> entry.message().origin().isHeartbeat();
        // A heartbeat comes only to an idle session, so nothing that waits is older.
        if (!step.nothingWaits() && heartbeat.test(NextTurn.oldest(step))) {
            cancelWaiting(step, heartbeat, reason);
        }
        boolean running = step.run != null
                && step.run.phase() != Run.Phase.STOPPING
                && step.run.lead().origin().isHeartbeat();
        if (running) {
            Runs.stop(step, MessageState.CANCELLED, reason);
        }
        return running;
    }

    private static boolean cancelWaiting(Step step, Predicate<Entry> matches, Reason reason) {
        List<Entry> cancelled = new ArrayList<>();
        // Newest first, so that a line's count is handed on only to lines that are looked at afresh.
        for (int index = step.folded.size() - 1; index >= 0; index--) {
            Entry line = step.folded.get(index);
            if (matches.test(line)) {
                Summaries.remove(step, line, 0);
                cancelled.addFirst(line);
            }
        }
        cancelled.addAll(step.dequeue(matches));
        cancelled.forEach(entry -> step.end(entry, MessageState.CANCELLED, reason));
        return !cancelled.isEmpty();
    }
}
