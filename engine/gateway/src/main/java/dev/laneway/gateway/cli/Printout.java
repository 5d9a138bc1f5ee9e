package dev.laneway.gateway.cli;

import dev.laneway.gateway.console.Printable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;

/** Lines and tables for a terminal. Whatever goes through it is made safe, whoever wrote it. */
final class Printout {
    private final PrintWriter out;
    private boolean empty = true;

    Printout(PrintWriter out) {
        this.out = out;
    }

    void line(String text) {
        empty = false;
        out.println(Printable.line(text).stripTrailing());
    }

    /** Keeps the text's own lines and tabs. */
    void text(String text) {
        empty = false;
        out.println(Printable.lines(text));
    }

    /** As {@link #line}, set off from what came before. */
    void paragraph(String text) {
        separate();
        line(text);
    }

    /** Prints a table, or the sentence if there is nothing to put in it. */
    <T> void table(Iterable<T> items, List<String> headings, Function<T, List<String>> cells, String ifEmpty) {
        if (items.iterator().hasNext()) {
            table(items, headings, cells);
        } else {
            paragraph(ifEmpty);
        }
    }

    /** Prints nothing if there are no items. */
    <T> void table(Iterable<T> items, List<String> headings, Function<T, List<String>> cells) {
        List<List<String>> rows = new ArrayList<>(List.of(headings));
        items.forEach(
                item -> rows.add(cells.apply(item).stream().map(Printable::line).toList()));
        if (rows.size() == 1) {
            return;
        }
        int[] widths = new int[headings.size()];
        Arrays.setAll(
                widths,
                column -> rows.stream()
                        .mapToInt(row -> width(row.get(column)))
                        .max()
                        .orElseThrow());
        separate();
        for (List<String> row : rows) {
            line(IntStream.range(0, widths.length)
                    .mapToObj(column -> row.get(column) + " ".repeat(widths[column] - width(row.get(column))))
                    .collect(Collectors.joining("  ")));
        }
    }

    private void separate() {
        if (!empty) {
            out.println();
        }
    }

    private static int width(String cell) {
        return new AttributedString(cell).columnLength();
    }
}
