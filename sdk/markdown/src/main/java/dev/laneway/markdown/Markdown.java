package dev.laneway.markdown;

import dev.laneway.sdk.channel.MarkdownTables;
import java.util.List;
import java.util.Set;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.Parser;

/** Reads the Markdown that models write. */
public final class Markdown {
    private static final Parser PARSER = Parser.builder()
            .enabledBlockTypes(Set.of(
                    BlockQuote.class,
                    Heading.class,
                    FencedCodeBlock.class,
                    ThematicBreak.class,
                    ListBlock.class,
                    IndentedCodeBlock.class))
            .extensions(List.of(
                    StrikethroughExtension.builder().requireTwoTildes(true).build()))
            .build();

    private Markdown() {}

    /**
     * CommonMark with strikethrough, in which a table is a code block, HTML starts no block, and emphasis works in
     * Chinese, Japanese and Korean. The tree may be too deep for recursion without a limit.
     */
    public static Node parse(String markdown) {
        return CjkEmphasis.parse(PARSER, MarkdownTables.fenced(markdown));
    }
}
