package dev.laneway.markdown;

import dev.laneway.markdown.StyledText.Range;
import dev.laneway.markdown.StyledText.Style;
import java.util.List;
import java.util.regex.Pattern;

/** For platforms that write {@code *bold*}, {@code _italic_}, {@code ~struck~}, and code between backticks. */
public final class Marks {
    /** These platforms heed a mark only at the edge of a word. This space makes one, and does not show. */
    private static final String WORD_EDGE = "\u200B";

    private static final Pattern LINE = Pattern.compile("(?m)^((?:> |\\h)*+)(.*\\S)");

    private final String text;
    private final List<Range> ranges;
    private final Escape escape;
    private int next;

    private Marks(StyledText styled, Escape escape) {
        this.text = styled.text();
        this.ranges = styled.ranges();
        this.escape = escape;
    }

    /** The text with marks around its ranges. */
    public static String around(StyledText styled) {
        return around(styled, (text, isCode) -> text);
    }

    /** As {@link #around(StyledText)}, for a platform on which some characters must be escaped. */
    public static String around(StyledText styled, Escape escape) {
        return new Marks(styled, escape).write(0, styled.text().length(), false);
    }

    private String write(int start, int end, boolean isCode) {
        StringBuilder result = new StringBuilder();
        int done = start;
        while (next < ranges.size() && ranges.get(next).start() < end) {
            Range range = ranges.get(next++);
            result.append(escape.apply(text.substring(done, range.start()), isCode))
                    .append(marked(range));
            done = range.end();
        }
        return result.append(escape.apply(text.substring(done, end), isCode)).toString();
    }

    private String marked(Range range) {
        Style style = range.style();
        String content = write(range.start(), range.end(), style == Style.CODE || style == Style.CODE_BLOCK);
        return switch (style) {
            case BOLD -> inline("*", content, range);
            case ITALIC -> inline("_", content, range);
            case STRIKETHROUGH -> inline("~", content, range);
            case CODE -> inline("`", content, range);
            // No longer fence exists, so one within the code is broken up.
            case CODE_BLOCK -> "```\n" + content.replace("``", "`" + WORD_EDGE + "`") + "\n```";
        };
    }

    // A mark does not reach past the end of its line.
    private String inline(String mark, String content, Range range) {
        boolean wordBefore = range.start() > 0 && Character.isLetterOrDigit(text.codePointBefore(range.start()));
        boolean wordAfter = range.end() < text.length() && Character.isLetterOrDigit(text.codePointAt(range.end()));
        return (wordBefore ? WORD_EDGE : "")
                + LINE.matcher(content).replaceAll("$1" + mark + "$2" + mark)
                + (wordAfter ? WORD_EDGE : "");
    }

    /** Makes a part of the text safe for the platform. */
    @FunctionalInterface
    public interface Escape {
        String apply(String text, boolean isCode);
    }
}
