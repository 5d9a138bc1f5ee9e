package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Message;

/** Decides, after every event, what is due now and when to look again. */
final class Pacing {
    /** However steadily messages trickle in, work is delayed by at most this many quiet windows. */
    private static final int CEILING_WINDOWS = 5;

    private Pacing() {}

    static void advance(Step step) {
        Run run = step.run;
        if (run == null) {
            step.steerSince = Moment.NEVER;
            paceTurn(step);
        } else if (run.phase() == Run.Phase.PARKED) {
            claimLanes(step, run.lead());
        } else {
            step.turnSince = Moment.NEVER;
            wakeAt(step, run.deadline());
            paceSteering(step, run);
        }
        step.albums.values().forEach(completeAt -> wakeAt(step, completeAt));
    }

    private static void paceTurn(Step step) {
        if (step.nothingWaits()) {
            step.turnSince = Moment.NEVER;
            releaseLanes(step);
            return;
        }
        step.turnSince = Math.min(step.turnSince, step.now);
        if (step.claim != null && !step.mayHaveNewHead()) {
            return;
        }
        NextTurn next = NextTurn.of(step);
        if (step.claim != null) {
            if (step.claim.runsLike(next.first())) {
                return;
            }
            releaseLanes(step);
        }
        long dueAt = Math.max(next.completeAt(step), next.interrupts() ? step.now : quietAt(step, step.turnSince));
        if (dueAt <= step.now) {
            claimLanes(step, next.first());
        } else {
            wakeAt(step, dueAt);
        }
    }

    private static void paceSteering(Step step, Run run) {
        if (Steering.pending(step, run).isEmpty()) {
            step.steerSince = Moment.NEVER;
            return;
        }
        step.steerSince = Math.min(step.steerSince, step.now);
        if (run.listening()) {
            long dueAt = quietAt(step, step.steerSince);
            if (dueAt <= step.now) {
                Steering.offer(step, run);
                step.steerSince = Moment.NEVER;
            } else {
                wakeAt(step, dueAt);
            }
        }
    }

    private static long quietAt(Step step, long couldGoSince) {
        return Math.min(step.quietUntil, couldGoSince + CEILING_WINDOWS * step.windowMs);
    }

    private static void wakeAt(Step step, long instant) {
        step.wakeAt = Math.min(step.wakeAt, instant);
    }

    private static void claimLanes(Step step, Message first) {
        if (step.claim == null) {
            step.claim = first;
            step.perform(new Effect.ClaimLanes(first));
        }
    }

    static void releaseLanes(Step step) {
        if (step.claim != null) {
            step.claim = null;
            step.perform(new Effect.ReleaseLanes());
        }
    }
}
