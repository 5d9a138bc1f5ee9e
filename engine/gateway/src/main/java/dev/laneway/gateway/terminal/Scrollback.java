package dev.laneway.gateway.terminal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Lays out the rows that stay on the screen, with never more than one empty row between paragraphs. */
final class Scrollback {
    private static final int MESSAGE_ROWS = 30;

    private final IntSupplier columns;
    private final List<AttributedString> rows = new ArrayList<>();
    private boolean betweenParagraphs;
    private boolean afterMessage;
    private boolean inCode;

    Scrollback(IntSupplier columns) {
        this.columns = columns;
    }

    /** @param label what became of the message; may be empty */
    void message(String text, String label, AttributedStyle labelStyle) {
        betweenParagraphs = !afterMessage;
        int width = columns.getAsInt() - Screen.MARK.length();
        List<String> wrapped = wrap(text, width);
        if (wrapped.size() > MESSAGE_ROWS) {
            String rest = "… " + (wrapped.size() - MESSAGE_ROWS + 1) + " more rows";
            wrapped = new ArrayList<>(wrapped.subList(0, MESSAGE_ROWS - 1));
            wrapped.add(rest);
        }
        String tag = label.isEmpty() ? "" : "  [" + Rows.measurable(label).replace('\n', ' ') + "]";
        boolean tagFits = Rows.width(wrapped.getLast() + tag) <= width;
        for (int index = 0; index < wrapped.size(); index++) {
            row(new AttributedStringBuilder()
                    .styled(AttributedStyle.BOLD, (index == 0 ? Screen.MARK : "  ") + wrapped.get(index))
                    .styled(labelStyle, tagFits && index == wrapped.size() - 1 ? tag : "")
                    .toAttributedString());
        }
        if (!tagFits && !tag.isEmpty()) {
            wrap(tag.strip(), width).forEach(row -> row(new AttributedString("  " + row, labelStyle)));
        }
        afterMessage = true;
    }

    /** A row of a reply, already printable and wrapped. */
    void reply(String row) {
        inCode ^= row.stripLeading().startsWith("```");
        if (row.isBlank() && !inCode) {
            betweenParagraphs = !afterMessage;
        } else {
            row(new AttributedString(row.stripTrailing()));
        }
    }

    /** Something that the agent did. It stays with the words before it. */
    void step(String row, AttributedStyle style) {
        boolean between = betweenParagraphs;
        betweenParagraphs = false;
        row(new AttributedString(row, style));
        betweenParagraphs = between;
    }

    /** Words that are neither a person's nor the agent's. */
    void aside(String text, AttributedStyle style) {
        wrap(text, columns.getAsInt()).forEach(row -> row(new AttributedString(row, style)));
    }

    void row(AttributedString row) {
        if (betweenParagraphs) {
            rows.add(AttributedString.EMPTY);
        }
        rows.add(row);
        betweenParagraphs = false;
        afterMessage = false;
    }

    void endParagraph() {
        betweenParagraphs = true;
        afterMessage = false;
    }

    /** A fence that a reply left open does not reach into the next one. */
    void endReply() {
        inCode = false;
    }

    boolean isBetweenParagraphs() {
        return betweenParagraphs;
    }

    List<AttributedString> takeRows() {
        List<AttributedString> taken = List.copyOf(rows);
        rows.clear();
        return taken;
    }

    private static List<String> wrap(String text, int width) {
        List<String> wrapped = Rows.measurable(text)
                .lines()
                .flatMap(line -> Rows.wrap(line, width).stream())
                .map(String::stripTrailing)
                .toList();
        return wrapped.isEmpty() ? List.of("") : wrapped;
    }
}
