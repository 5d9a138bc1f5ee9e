package dev.laneway.core.internal.trace;

import dev.laneway.core.api.Trace;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.queue.Effect;
import dev.laneway.core.internal.queue.Run;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.Transition;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.TraceStep;
import org.jspecify.annotations.Nullable;

/** Adds steps to traces, always in a commit that is made anyway. */
public final class Steps {
    private Steps() {}

    /** A run's steps, and its replies', are on its lead. A summary's are on the line after which it is numbered. */
    public static Change ofRun(long lead, long at, TraceStep.Kind kind, String detail) {
        return new Change.AddStep(Math.abs(lead), new TraceStep(at, kind, detail));
    }

    /** Adds the steps of a transition, which has no cause if its session has only been restored. */
    public static void record(Transaction transaction, Transition transition, @Nullable SessionEvent cause, long at) {
        for (Change change : transition.changes()) {
            if (change instanceof Change.AddMessage(Entry entry)) {
                moved(transaction, entry, cause, at);
            } else if (change instanceof Change.MoveMessage(Entry entry)) {
                moved(transaction, entry, cause, at);
            }
        }
        for (Effect effect : transition.effects()) {
            if (effect instanceof Effect.Deferred deferred) {
                transaction.write(ofRun(deferred.run().number(), at, TraceStep.Kind.DEFERRED, ""));
            } else if (effect instanceof Effect.Launch(Run run) && run.record().launches() > 1) {
                transaction.write(ofRun(run.id().number(), at, TraceStep.Kind.RESUMED, ""));
            }
        }
    }

    private static void moved(Transaction transaction, Entry entry, @Nullable SessionEvent cause, long at) {
        TraceStep.Kind kind = kindOf(entry);
        if (kind != null) {
            String by = kind == TraceStep.Kind.ENDED ? canceller(entry, cause) : "";
            transaction.write(new Change.AddStep(entry.number(), new TraceStep(at, kind, by)));
        }
    }

    private static TraceStep.@Nullable Kind kindOf(Entry entry) {
        if (entry.state().isOutcome()) {
            return TraceStep.Kind.ENDED;
        }
        if (entry.state() == MessageState.RUNNING && !entry.progress().hasAnswer()) {
            return entry.via() == Via.STEER ? TraceStep.Kind.JOINED : TraceStep.Kind.STARTED;
        }
        // A line is also written again when it takes over the count of dropped ones.
        if (entry.via() == Via.SUMMARY && entry.progress().omittedBefore() == 0) {
            return TraceStep.Kind.FOLDED;
        }
        return entry.via() == Via.FALLBACK && entry.state() == MessageState.WAITING ? TraceStep.Kind.FELL_BACK : null;
    }

    /** Empty where the engine only borrowed somebody's rights, as when it stops a subagent. The reason then says why. */
    private static String canceller(Entry ended, @Nullable SessionEvent cause) {
        Reason why = ended.progress().why();
        boolean wasAsked = switch (why.code()) {
            case CANCELLED, INTERRUPTED, NEW_CONVERSATION -> true;
            default -> why.equals(Reason.STOPPED);
        };
        Requester by = switch (cause) {
            case SessionEvent.Cancel cancel -> cancel.requester();
            case SessionEvent.Stop stop -> stop.requester();
            case SessionEvent.Arrived arrived -> arrived.sender();
            case null, default -> Requester.NOBODY;
        };
        if (!wasAsked) {
            return "";
        }
        return by.equals(Requester.ADMIN) ? Trace.OPERATOR : Excerpts.oneLine(by.owner(), 200);
    }
}
