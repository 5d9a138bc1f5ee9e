package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies events to a session.
 *
 * <p>Each event first has its direct consequences, in the class for its concern. Then {@link Pacing} looks at the result
 * and decides what is due. Nothing else asks for lanes or sets a timer, so no event can forget to, and no turn can be
 * promoted halfway through a cancellation.
 */
public final class SessionMachine {
    private SessionMachine() {}

    public static Transition step(SessionState state, SessionEvent event, Moment moment) {
        Step step = new Step(state, moment);
        switch (event) {
            case SessionEvent.Arrived arrived -> Arrivals.admit(step, arrived);
            case SessionEvent.AlbumGrew grew -> Arrivals.grow(step, grew.number(), grew.part());
            case SessionEvent.Edited edited -> Arrivals.edit(step, edited.number(), edited.content());
            case SessionEvent.AlbumExpected expected -> Arrivals.expect(step, expected);
            case SessionEvent.Handled handled -> {
                step.add(handled.entry(), 0);
                step.say(handled.reply());
            }
            case SessionEvent.Reconfigured(SessionRecord record) -> Runs.reconfigure(step, record);
            case SessionEvent.LanesGranted(long timeoutMs) -> Runs.start(step, timeoutMs);
            case SessionEvent.LanesRefused(Reason reason) -> Runs.refuse(step, reason);
            case SessionEvent.Tick tick -> Runs.enforceDeadline(step);
            case SessionEvent.Cancel(Requester requester, long number) -> Cancellations.cancel(step, requester, number);
            case SessionEvent.Stop(Requester requester, Reason reason) -> Cancellations.stop(step, requester, reason);
            case SessionEvent.Suspend suspend -> Recovery.suspend(step);
            case SessionEvent.OfRun ofRun -> {
                Run run = step.run;
                if (run != null && run.phase() != Run.Phase.PARKED && run.id().equals(ofRun.run())) {
                    apply(step, run, ofRun);
                }
            }
        }
        Pacing.advance(step);
        return step.finish();
    }

    /**
     * Rebuilds a session from the store, after a crash or a stop.
     *
     * @param open its messages that have no outcome, in any order
     */
    public static Transition restore(SessionRecord record, List<Entry> open, @Nullable RunRecord run, Moment moment) {
        Step step = new Step(SessionState.idle(record), moment);
        Recovery.restore(step, open, run);
        Pacing.advance(step);
        return step.finish();
    }

    /** The message that a turn would begin with now. Something must be waiting. */
    public static Message nextInLine(SessionState state, Moment moment) {
        return NextTurn.of(new Step(state, moment)).first();
    }

    /** Ends all that is open in a session that cannot be restored. */
    public static Transition failAll(SessionRecord record, List<Entry> open, Reason reason, Moment moment) {
        Step step = new Step(SessionState.idle(record), moment);
        Recovery.failAll(step, open, reason);
        return step.finish();
    }

    private static void apply(Step step, Run run, SessionEvent.OfRun event) {
        switch (event) {
            case SessionEvent.SteersWanted wanted -> Steering.want(step, run, wanted.afterQuiet());
            case SessionEvent.SteersConfirmed confirmed -> Steering.confirm(step, run, confirmed.afterAnswer());
            case SessionEvent.SteersDeclined declined -> Steering.decline(step, run, declined.reason());
            case SessionEvent.Said said -> Runs.say(step, run, said.part(), said.parts());
            case SessionEvent.Told told -> Runs.tell(step, run, told.utterance());
            case SessionEvent.Waiting waiting -> Runs.setWaiting(step, run, waiting.waiting());
            case SessionEvent.Finished finished -> Runs.finish(step, run, finished.part(), finished.result());
            case SessionEvent.Deferred deferred -> Runs.defer(step, run, deferred);
            case SessionEvent.Aborted aborted -> Runs.beginGrace(step, run, aborted.at());
            case SessionEvent.GivenUp givenUp -> Runs.stop(step, MessageState.FAILED, givenUp.reason());
        }
    }
}
