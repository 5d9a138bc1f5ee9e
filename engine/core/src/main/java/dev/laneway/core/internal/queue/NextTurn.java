package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Mode;
import dev.laneway.sdk.Route;
import java.util.ArrayList;
import java.util.List;

/**
 * What a turn that started now would take.
 *
 * @param lines the summary that goes at its head, if any
 * @param entries they stand next to each other in the queue
 */
record NextTurn(List<Entry> lines, List<Entry> entries) {
    /** Something must be waiting. */
    static NextTurn of(Step step) {
        if (step.mayHold(Mode.INTERRUPT)) {
            for (Entry entry : step.waiting.reversed()) {
                if (entry.message().mode() == Mode.INTERRUPT) {
                    return new NextTurn(List.of(), List.of(entry));
                }
            }
        }
        Route route = oldest(step).route();
        List<Entry> lines = Summaries.linesOf(step, route);
        List<Entry> collected = collected(step, route);
        if (!collected.isEmpty() || !lines.isEmpty()) {
            return new NextTurn(lines, collected);
        }
        return new NextTurn(List.of(), List.of(step.waiting.getFirst()));
    }

    static Entry oldest(Step step) {
        boolean isLine = step.waiting.isEmpty()
                || (!step.folded.isEmpty()
                        && step.folded.getFirst().number()
                                < step.waiting.getFirst().number());
        return (isLine ? step.folded : step.waiting).getFirst();
    }

    /** The {@code collect} messages at the head of the queue; none while the waiting messages span routes. */
    private static List<Entry> collected(Step step, Route route) {
        List<Entry> head = new ArrayList<>();
        long room = Limits.BATCH_TEXT_BYTES;
        for (Entry entry : step.waiting) {
            room -= entry.message().content().textBytes();
            if (entry.message().mode() != Mode.COLLECT
                    || !entry.message().runsLike(step.waiting.getFirst().message())
                    || step.albums.containsKey(entry.number())
                    || room < 0) {
                break;
            }
            head.add(entry);
        }
        boolean oneRoute = head.isEmpty()
                || step.waiting.stream().allMatch(entry -> entry.route().equals(route));
        return oneRoute ? head : List.of();
    }

    /** The message whose lanes the turn takes. */
    Message first() {
        return (entries.isEmpty() ? lines : entries).getFirst().message();
    }

    boolean interrupts() {
        return first().mode() == Mode.INTERRUPT;
    }

    /** When its content is complete; only an album's may not be yet. */
    long completeAt(Step step) {
        return entries.isEmpty()
                ? step.now
                : step.albums.getOrDefault(entries.getFirst().number(), step.now);
    }
}
