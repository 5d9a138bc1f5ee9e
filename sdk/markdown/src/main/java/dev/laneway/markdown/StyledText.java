package dev.laneway.markdown;

import java.util.List;

/**
 * Markdown as the text that a chat shows, with its styles beside it. Lists have bullets or numbers, a quote's lines begin
 * with {@code >}, a heading is bold, and a link is followed by its address.
 *
 * @param ranges none is empty. They nest, never within one of their own style, and an outer one comes first.
 */
public record StyledText(String text, List<Range> ranges) {
    public StyledText {
        ranges = List.copyOf(ranges);
    }

    /** Markdown that is nested too deeply, or that would show nothing, is given as it was written. */
    public static StyledText of(String markdown) {
        return StyledTextRenderer.render(Markdown.parse(markdown)).orElseGet(() -> new StyledText(markdown, List.of()));
    }

    /** A part of the text, in UTF-16 units and without its end. */
    public record Range(int start, int end, Style style) {}

    public enum Style {
        BOLD,
        ITALIC,
        STRIKETHROUGH,
        CODE,
        CODE_BLOCK
    }
}
