package dev.laneway.core.internal.queue;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Starts and ends runs. */
final class Runs {
    private Runs() {}

    /** Forms the batch only now, so that a message stays capped and cancellable while its turn waits for a lane. */
    static void start(Step step, long timeoutMs) {
        Run run = step.run;
        if (step.claim == null || (run != null && run.phase() != Run.Phase.PARKED)) {
            return;
        }
        if (run != null) {
            List<Entry> entries =
                    run.entries().stream().map(entry -> step.report(entry, 0)).toList();
            launch(step, run.record(), run.lead(), entries, timeoutMs);
            return;
        }
        NextTurn next = NextTurn.of(step);
        if (next.completeAt(step) > step.now) {
            Pacing.releaseLanes(step);
            return;
        }
        Message summary = next.lines().isEmpty() ? null : Summaries.prompt(next.lines());
        Message lead = next.entries().isEmpty() ? requireNonNull(summary) : next.first();
        RunId id = RunId.ledBy(lead);
        List<Entry> entries = new ArrayList<>();
        if (summary != null) {
            entries.add(Summaries.consume(step, summary, Summaries.take(step, lead.route()), id, Via.TURN));
        }
        step.dequeueAdjacent(next.entries());
        for (Entry entry : next.entries()) {
            entries.add(step.move(entry, MessageProgress.in(id, MessageState.RUNNING, entry.via())));
        }
        RunRecord record = new RunRecord(step.record.key(), id, step.record.conversation(), false, 0, 0, 0);
        launch(step, record, lead, List.copyOf(entries), timeoutMs);
    }

    private static void launch(Step step, RunRecord record, Message lead, List<Entry> entries, long timeoutMs) {
        Run run = new Run(record.launched(), lead, entries, Run.Phase.LIVE, step.now + timeoutMs, 0, null, false);
        step.run = run;
        step.write(new Change.PutRun(run.record()));
        step.perform(new Effect.Launch(run));
    }

    static void refuse(Step step, Reason reason) {
        if (step.run != null && step.run.phase() == Run.Phase.PARKED) {
            stop(step, MessageState.FAILED, reason);
        } else if (step.run == null && step.claim != null) {
            NextTurn next = NextTurn.of(step);
            Message first = next.first();
            List<Entry> refused = next.entries().isEmpty()
                    ? Summaries.take(step, first.route())
                    : step.dequeue(entry -> entry.number() == first.number());
            refused.forEach(entry -> step.end(entry, MessageState.FAILED, reason));
            tellOfFailure(step, first, reason);
            Pacing.releaseLanes(step);
        }
    }

    static void say(Step step, Run run, int part, List<ReplyPart> parts) {
        List<ReplyPart> shown = parts.stream()
                .filter(each ->
                        !(each instanceof ReplyPart.Text(String text) && Visibility.saysNothing(run.lead(), text)))
                .toList();
        if (!shown.isEmpty()) {
            tell(step, run, new Utterance(Utterance.Kind.ANSWER, run.lead(), shown, run.id(), part, List.of()));
        }
    }

    static void tell(Step step, Run run, Utterance utterance) {
        if (run.isLive()) {
            step.say(
                    utterance.about().number() == run.lead().number()
                            ? utterance.answering(run.messages())
                            : utterance);
        }
    }

    static void setWaiting(Step step, Run run, boolean waiting) {
        if (run.isLive() && waiting != run.isWaiting()) {
            step.run = waiting ? run.waitingFrom(step.now) : run.goingOnFrom(step.now);
        }
    }

    static void finish(Step step, Run run, int part, RunResult result) {
        if (run.isLive()) {
            switch (result) {
                case RunResult.Answered(String text) -> {
                    say(step, run, part, List.of(new ReplyPart.Text(text)));
                    tellIfInvisible(step, run, part, text);
                    boolean isSilent = part == 0 && !Visibility.showsAnything(text);
                    conclude(step, run, MessageState.ANSWERED, isSilent ? Reason.NO_ANSWER : Reason.ANSWERED);
                }
                case RunResult.Failed(String reason) ->
                    conclude(step, run, MessageState.FAILED, Reason.Code.RUN_FAILED.because(reason));
            }
        }
        vacate(step, run);
    }

    /** The run keeps its session and its messages, and gives up its lanes until it is resumed. */
    static void defer(Step step, Run run, SessionEvent.Deferred deferred) {
        long began = run.record().deferredAt() == 0
                ? step.wallClock - deferred.heldBackMs()
                : run.record().deferredAt();
        // Never in the future, since the wall clock may have been set back.
        long since = deferred.progressed() ? step.wallClock : Math.min(began, step.wallClock);
        if (run.isLive()
                && (step.wallClock - since >= deferred.patienceMs()
                        || run.lead().origin().isHeartbeat())) {
            conclude(step, run, MessageState.FAILED, deferred.reason());
            vacate(step, run);
            return;
        }
        vacate(step, run);
        if (run.isLive()) {
            Run parked = new Run(
                    run.record().deferred(since),
                    run.lead(),
                    run.entries(),
                    Run.Phase.PARKED,
                    Moment.NEVER,
                    0,
                    null,
                    false);
            step.run = parked;
            step.write(new Change.PutRun(parked.record()));
            step.perform(new Effect.Deferred(run.id(), deferred.reason()));
            run.entries().forEach(entry -> step.report(parked.asShown(entry), 0));
        }
    }

    /** What runtimes remember of a conversation goes with it, or with the run that is still at work in it. */
    static void reconfigure(Step step, SessionRecord record) {
        String old = step.record.conversation();
        Run run = step.run;
        boolean isInUse = run != null
                && run.phase() != Run.Phase.STOPPING
                && run.record().conversation().equals(old);
        step.record = record;
        step.write(new Change.PutSession(record));
        if (!old.equals(record.conversation()) && !isInUse) {
            step.write(new Change.EndConversation(old));
        }
    }

    /**
     * Ends the run's messages at once, and forgets the run in the store, so that it can never resume. Its thread gets
     * a grace period, during which the session starts nothing else.
     */
    static void stop(Step step, MessageState outcome, Reason reason) {
        Run run = step.run;
        if (run == null || run.phase() == Run.Phase.STOPPING) {
            return;
        }
        if (run.isLive()) {
            step.perform(new Effect.Abort(run.id()));
            conclude(step, run, outcome, reason);
            step.run = run.stoppingUntil(step.now + AgentRuntime.ABORT_GRACE.toMillis());
        } else {
            conclude(step, run, outcome, reason);
            vacate(step, run);
        }
    }

    static void beginGrace(Step step, Run run, long abortedAt) {
        if (run.phase() == Run.Phase.STOPPING) {
            step.run = run.stoppingUntil(Math.max(run.deadline(), abortedAt + AgentRuntime.ABORT_GRACE.toMillis()));
        }
    }

    static void enforceDeadline(Step step) {
        Run run = step.run;
        if (run != null && run.deadline() <= step.now) {
            if (run.isLive()) {
                stop(step, MessageState.FAILED, Reason.Code.TIMED_OUT.because("the run timed out"));
            } else {
                vacate(step, run);
            }
        }
    }

    private static void conclude(Step step, Run run, MessageState outcome, Reason reason) {
        step.perform(new Effect.Concluded(run.id(), run.lead(), outcome, reason));
        List<Message> unanswered = new ArrayList<>();
        for (Entry entry : run.entries()) {
            if (entry.progress().hasAnswer()) {
                step.end(entry, MessageState.ANSWERED, entry.progress().why());
            } else {
                step.end(entry, outcome, reason);
                unanswered.add(entry.message());
            }
        }
        if (outcome == MessageState.FAILED) {
            failureNotice(run.lead(), reason).ifPresent(notice -> step.say(notice.answering(unanswered)));
        }
        Steering.close(step);
        step.record = step.record.updated(step.wallClock);
        step.write(new Change.RemoveRun(step.record.key()));
        step.write(new Change.PutSession(step.record));
        if (!run.record().conversation().equals(step.record.conversation())) {
            step.write(new Change.EndConversation(run.record().conversation()));
        }
    }

    /** A runtime that writes nothing at all has chosen silence, as it may. One that writes blanks meant to answer. */
    private static void tellIfInvisible(Step step, Run run, int part, String text) {
        if (part == 0
                && !text.isEmpty()
                && !Visibility.showsAnything(text)
                && run.lead().isFromPeople()) {
            step.say(Utterance.notice(run.lead(), "The agent's answer was empty.")
                    .answering(run.messages()));
        }
    }

    static void tellOfFailure(Step step, Message lead, Reason reason) {
        failureNotice(lead, reason).ifPresent(step::say);
    }

    private static Optional<Utterance> failureNotice(Message lead, Reason reason) {
        if (lead.origin().isHeartbeat()) {
            return Optional.empty();
        }
        String what = lead.isFromPeople()
                ? "Your message could not be answered: "
                : "Background work (`" + lead.content().excerpt(40).replace('`', '\'') + "`) failed: ";
        Reason told = lead.isAdminsAlone() ? reason : reason.plain(lead.number(), MessageState.FAILED);
        return Optional.of(Utterance.notice(lead, what + told.sentence()));
    }

    private static void vacate(Step step, Run run) {
        Steering.abandon(step, run);
        step.run = null;
        Pacing.releaseLanes(step);
    }
}
