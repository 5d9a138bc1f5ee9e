package dev.laneway.markdown;

import static java.util.Objects.requireNonNullElse;

import dev.laneway.markdown.StyledText.Range;
import dev.laneway.markdown.StyledText.Style;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.node.Block;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;

/** Flattens one document. */
final class StyledTextRenderer {
    private static final int MAX_DEPTH = 64;

    private final StringBuilder text = new StringBuilder();
    private final List<Range> ranges = new ArrayList<>();
    private final Set<Style> open = EnumSet.noneOf(Style.class);
    private String indent = "";
    private int depth;
    private boolean tooDeep;

    private StyledTextRenderer() {}

    static Optional<StyledText> render(Node document) {
        StyledTextRenderer renderer = new StyledTextRenderer();
        renderer.children(document);
        String shown = renderer.text.toString();
        return renderer.tooDeep || shown.isBlank()
                ? Optional.empty()
                : Optional.of(new StyledText(shown, renderer.ranges));
    }

    private void children(Node parent) {
        if (depth == MAX_DEPTH) {
            tooDeep = true;
            return;
        }
        depth++;
        int number = parent instanceof OrderedList list ? requireNonNullElse(list.getMarkerStartNumber(), 1) : 0;
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            if (child instanceof Block && child.getPrevious() != null) {
                text.append(isInTightList(child) ? "" : "\n" + indent.stripTrailing());
                newLine();
            }
            if (child instanceof ListItem) {
                indented(parent instanceof OrderedList ? number + ". " : "• ", "  ", child);
                number++;
            } else {
                node(child);
            }
        }
        depth--;
    }

    private void node(Node node) {
        switch (node) {
            case Text words -> text.append(words.getLiteral());
            case HtmlInline markup -> text.append(markup.getLiteral());
            case SoftLineBreak soft -> newLine();
            case HardLineBreak hard -> newLine();
            case Code code -> styled(Style.CODE, () -> text.append(code.getLiteral()));
            case Emphasis emphasis -> styled(Style.ITALIC, () -> children(emphasis));
            case StrongEmphasis strong -> styled(Style.BOLD, () -> children(strong));
            case Strikethrough struck -> styled(Style.STRIKETHROUGH, () -> children(struck));
            case Heading heading -> styled(Style.BOLD, () -> children(heading));
            case BlockQuote quote -> indented("> ", "> ", quote);
            case Link link -> link(link, link.getDestination());
            case Image image -> link(image, image.getDestination());
            // The links that use it may be in another chunk, and then only this shows the address.
            case LinkReferenceDefinition source ->
                text.append("[" + source.getLabel() + "]: " + source.getDestination());
            case FencedCodeBlock code -> codeBlock(code.getLiteral());
            case IndentedCodeBlock code -> codeBlock(code.getLiteral());
            case ThematicBreak rule -> text.append("———");
            default -> children(node);
        }
    }

    private void newLine() {
        text.append('\n').append(indent);
    }

    private void indented(String firstLine, String laterLines, Node block) {
        String outer = indent;
        text.append(firstLine);
        indent += laterLines;
        children(block);
        indent = outer;
    }

    private void link(Node label, String address) {
        int start = text.length();
        children(label);
        String shown = text.substring(start);
        if (shown.isEmpty()) {
            text.append(address);
        } else if (!address.isEmpty() && !address.equals(shown) && !address.equals("mailto:" + shown)) {
            text.append(" (").append(address).append(')');
        }
    }

    private void codeBlock(String code) {
        styled(Style.CODE_BLOCK, () -> text.append(code.stripTrailing()));
    }

    private void styled(Style style, Runnable content) {
        boolean isOutermost = open.add(style);
        int start = text.length();
        int place = ranges.size();
        content.run();
        if (isOutermost) {
            open.remove(style);
            if (text.length() > start) {
                ranges.add(place, new Range(start, text.length(), style));
            }
        }
    }

    private static boolean isInTightList(Node block) {
        Node item = block instanceof ListItem ? block : block.getParent();
        return item instanceof ListItem && item.getParent() instanceof ListBlock list && list.isTight();
    }
}
