package dev.laneway.store.internal;

import dev.laneway.core.message.Keys;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.TraceStep;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The column {@code steps}: each step is a list of its time, its kind and its detail, between two line feeds. */
public final class StepsColumn {
    /** The column is cut to this length at the front, so that a run with very many replies cannot make each write longer. */
    public static final int LENGTH = TraceStep.KEPT * 80;

    private StepsColumn() {}

    /** The lines that a commit adds to each message. */
    public static Map<Long, String> addedBy(List<Change> changes) {
        Map<Long, String> lines = new HashMap<>();
        for (Change change : changes) {
            if (change instanceof Change.AddStep(long number, TraceStep step)) {
                String line = Keys.join(Long.toString(step.at()), step.kind().name(), step.detail()) + "\n";
                lines.put(number, lines.getOrDefault(number, "\n") + line);
            }
        }
        return lines;
    }

    /** What stands before the first line feed is the rest of a line that was cut. */
    public static List<TraceStep> read(String column) {
        return column.lines()
                .skip(1)
                .map(Keys::split)
                .map(fields -> new TraceStep(
                        Long.parseLong(fields.get(0)), TraceStep.Kind.valueOf(fields.get(1)), fields.get(2)))
                .toList();
    }
}
