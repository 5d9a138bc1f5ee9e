package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Hands steers to the live run. A steer keeps its place in the queue until the run confirms it, because the run can end
 * at any moment: what was never confirmed is then still there, in order, to run as a follow-up.
 */
final class Steering {
    private static final Reason NOT_TAKEN = Reason.Code.NOT_TAKEN.because("the run ended without taking it");

    private Steering() {}

    /** The messages that the run would be offered now. */
    static List<Entry> pending(Step step, Run run) {
        List<Entry> batch = new ArrayList<>();
        // A heartbeat may end in silence, so nothing that somebody awaits may share its fate.
        if (run.isLive() && run.offer() == null && !run.lead().origin().isHeartbeat() && step.mayHold(Mode.STEER)) {
            long room = Limits.BATCH_TEXT_BYTES;
            for (Entry entry : step.waiting) {
                if (entry.message().mode() == Mode.STEER
                        && entry.route().equals(run.lead().route())) {
                    // A steer never passes an earlier one of its route, even one that cannot go yet or any more.
                    room -= entry.message().content().textBytes();
                    if (entry.via() == Via.FALLBACK
                            || step.albums.containsKey(entry.number())
                            || !run.takes(entry.message())
                            || room < 0) {
                        break;
                    }
                    batch.add(entry);
                }
            }
        }
        return batch;
    }

    static void want(Step step, Run run, boolean afterQuiet) {
        if (afterQuiet) {
            step.run = run.nowListening();
        } else if (pending(step, run).isEmpty()) {
            step.perform(new Effect.Offer(run.id(), List.of()));
        } else {
            offer(step, run);
        }
    }

    static void offer(Step step, Run run) {
        List<Entry> steers = pending(step, run);
        List<Entry> lines = Summaries.take(step, run.lead().route());
        Message summary = lines.isEmpty() ? null : Summaries.prompt(lines);
        List<Message> batch = new ArrayList<>();
        if (summary != null) {
            batch.add(summary);
        }
        int index = 0;
        for (Entry steer : steers) {
            while (step.waiting.get(index).number() != steer.number()) {
                index++;
            }
            step.moveInQueue(index, MessageProgress.in(run.id(), MessageState.STEERING, Via.STEER));
            batch.add(steer.message());
        }
        step.run = run.withOffer(new Run.Offer(summary, lines));
        step.perform(new Effect.Offer(run.id(), batch));
    }

    static void confirm(Step step, Run run, boolean afterAnswer) {
        Run.Offer offer = run.offer();
        if (offer == null) {
            return;
        }
        List<Entry> joined = new ArrayList<>();
        if (offer.summary() != null && !offer.lines().isEmpty()) {
            joined.add(Summaries.consume(step, offer.summary(), offer.lines(), run.id(), Via.STEER));
        }
        for (Entry steer : step.dequeue(entry -> entry.state() == MessageState.STEERING)) {
            joined.add(step.move(steer, MessageProgress.in(run.id(), MessageState.RUNNING, Via.STEER)));
        }
        if (run.isLive()) {
            // A task's outcome is its lead's, so only a person's run can have answered a part of its work.
            boolean isAnswered = afterAnswer && run.lead().isFromPeople();
            joined.addAll(0, isAnswered ? markAnswered(step, run.entries()) : run.entries());
            step.run = run.withOffer(null).withEntries(List.copyOf(joined));
        } else {
            // The agent has them, so running them again would double them.
            joined.forEach(entry -> step.end(
                    entry, MessageState.CANCELLED, Reason.Code.STOPPED.because("the run that it joined was stopped")));
            step.run = run.withOffer(null);
        }
    }

    /** They stay in the run, which goes by its lead's name, but whatever ends it can no longer take their answer away. */
    private static List<Entry> markAnswered(Step step, List<Entry> entries) {
        List<Entry> marked = new ArrayList<>(entries);
        for (int index = 0; index < marked.size(); index++) {
            Entry entry = marked.get(index);
            if (!entry.progress().hasAnswer()) {
                Reason why = index == marked.size() - 1 ? Reason.ANSWERED_BEFORE_STEER : Reason.ANSWERED;
                marked.set(
                        index,
                        entry.with(new MessageProgress(
                                entry.state(), entry.via(), entry.progress().run(), why, 0)));
                step.write(new Change.MoveMessage(marked.get(index)));
            }
        }
        return marked;
    }

    static void decline(Step step, Run run, Reason reason) {
        if (run.offer() != null) {
            fallBack(step, entry -> entry.state() == MessageState.STEERING, reason);
            Summaries.restore(step, run.offer().lines());
            step.run = run.withOffer(null);
        }
    }

    /** The run will take no more, so the steers that were waiting for it become follow-ups. Later ones are not its. */
    static void close(Step step) {
        if (step.mayHold(Mode.STEER)) {
            fallBack(step, entry -> entry.message().mode() == Mode.STEER && entry.via() == Via.TURN, NOT_TAKEN);
        }
    }

    /** The run is over, so what it took and never confirmed comes back. */
    static void abandon(Step step, Run run) {
        decline(step, run, NOT_TAKEN);
    }

    private static void fallBack(Step step, Predicate<Entry> affected, Reason reason) {
        for (int index = 0; index < step.waiting.size(); index++) {
            if (affected.test(step.waiting.get(index))) {
                step.moveInQueue(index, MessageProgress.waiting(Via.FALLBACK, reason));
            }
        }
    }
}
