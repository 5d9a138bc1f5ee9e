package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.runtime.Quoting;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps one summary for each route. A summary is nothing but its lines: the count of dropped lines rides on the oldest
 * one, so it needs no record of its own and vanishes with the last line.
 */
final class Summaries {
    static final int MAX_LINES = 100;
    static final MessageProgress LINE = MessageProgress.waiting(
            Via.SUMMARY, Reason.Code.QUEUE_FULL.because("the queue was full, so it waits as a line of a summary"));

    private static final int LINE_LENGTH = 160;

    private Summaries() {}

    static void fold(Step step, Entry line) {
        restore(step, List.of(line));
    }

    /** Puts lines of one route into its summary, in their order of admission. */
    static void restore(Step step, List<Entry> lines) {
        if (lines.isEmpty()) {
            return;
        }
        step.folded.addAll(lines);
        step.folded.sort(Comparator.comparingLong(Entry::number));
        Route route = lines.getFirst().route();
        for (List<Entry> all = linesOf(step, route); all.size() > MAX_LINES; all = linesOf(step, route)) {
            remove(step, all.getFirst(), 1);
            Overflows.drop(
                    step, all.getFirst(), Reason.Code.QUEUE_FULL.because("the queue and its summary were both full"));
        }
    }

    /** Takes out one line, and hands the count that it carried, plus {@code omitted}, to the oldest that stays. */
    static void remove(Step step, Entry line, int omitted) {
        step.folded.removeIf(entry -> entry.number() == line.number());
        int count = line.progress().omittedBefore() + omitted;
        List<Entry> rest = linesOf(step, line.route());
        if (count > 0 && !rest.isEmpty()) {
            Entry heir = rest.getFirst();
            Entry counted =
                    heir.with(heir.progress().withOmittedBefore(heir.progress().omittedBefore() + count));
            step.folded.set(step.folded.indexOf(heir), counted);
            step.write(new Change.MoveMessage(counted));
        }
    }

    static List<Entry> linesOf(Step step, Route route) {
        return step.folded.stream().filter(line -> line.route().equals(route)).toList();
    }

    static List<Entry> take(Step step, Route route) {
        List<Entry> lines = linesOf(step, route);
        step.folded.removeIf(line -> line.route().equals(route));
        return lines;
    }

    /** The prompt that stands for the lines. It belongs to all of their senders, and speaks as none of them. */
    static Message prompt(List<Entry> lines) {
        StringBuilder text =
                new StringBuilder("The queue was full, so these earlier messages were cut to one line each:");
        int omitted =
                lines.stream().mapToInt(line -> line.progress().omittedBefore()).sum();
        if (omitted > 0) {
            text.append("\n- (").append(omitted).append(" older still, dropped)");
        }
        Set<String> owners = new HashSet<>();
        for (Entry line : lines) {
            Message message = line.message();
            owners.addAll(message.origin().owners());
            text.append("\n- ").append(speakerOf(message));
            text.append(": ").append(message.content().excerpt(LINE_LENGTH));
        }
        Message newest = lines.getLast().message();
        return new Message(
                -newest.number(),
                "summary-" + newest.number(),
                newest.session(),
                newest.origin().byEngineFor(Set.copyOf(owners)),
                Content.of(text.toString()),
                newest.handling(),
                newest.admittedAt());
    }

    private static String speakerOf(Message message) {
        return message.isFromPeople()
                ? Quoting.speaker(message.sender(), message.content().details().isFromAdmin())
                : message.sender().name();
    }

    /** The run has the summary: its lines end, and the prompt is stored as one of the run's messages. */
    static Entry consume(Step step, Message prompt, List<Entry> lines, RunId run, Via via) {
        MessageProgress summarized = new MessageProgress(
                MessageState.SUMMARIZED,
                Via.SUMMARY,
                run,
                Reason.Code.QUEUE_FULL.because("the queue was full, so the agent got a line about it"),
                0);
        lines.forEach(line -> step.move(line, summarized));
        return step.add(new Entry(prompt, MessageProgress.in(run, MessageState.RUNNING, via)), 0);
    }
}
