package dev.laneway.plugins.telegram;

import static java.util.Objects.requireNonNullElse;

import dev.laneway.markdown.Markdown;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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

/** Renders Markdown in the few HTML tags that Telegram knows. HTML in the Markdown stays text. */
final class HtmlRenderer {
    /** Telegram's limit on the text that a message shows. */
    static final int MAX_TEXT = 4096;

    // Telegram finds no mention inside a web address, and code there would break the link.
    private static final Pattern ADDRESS_OR_MENTION = Pattern.compile(
            "(?<![\\w.@-])https?://(?:[a-z0-9-]{1,63}\\.){1,8}[a-z]{2,24}/[\\w/.~%@-]*+|(?<!\\w)@\\w{2,}");

    private static final int MAX_MARKUP_BYTES = 32_768;
    private static final int MAX_DEPTH = 64;

    // Not "tg:", whose links can notify a user.
    private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)https?://\\S+");
    private static final Pattern LANGUAGE = Pattern.compile("[\\w+#.-]{1,32}(?=\\s|$)");

    private final StringBuilder html = new StringBuilder();
    private final StringBuilder shown = new StringBuilder();
    private final Set<String> openTags = new HashSet<>();
    private final BitSet mentioned;
    private String indent = "";
    private int depth;
    private boolean tooDeep;

    /** Takes the positions in the shown text that belong to a mention. */
    private HtmlRenderer(BitSet mentioned) {
        this.mentioned = mentioned;
    }

    /** The names that Telegram would turn into a notification for their owners, unless they are set as code. */
    static Stream<MatchResult> mentions(CharSequence shown) {
        return ADDRESS_OR_MENTION
                .matcher(shown)
                .results()
                .filter(found -> found.group().startsWith("@"));
    }

    /** Nothing if Telegram would refuse the result as empty or too long, which the Markdown itself is not. */
    static Optional<String> render(String markdown) {
        HtmlRenderer renderer = of(markdown);
        boolean fits = !renderer.tooDeep && !renderer.shown.toString().isBlank() && renderer.length() <= MAX_TEXT;
        return fits ? Optional.of(renderer.html.toString()) : Optional.empty();
    }

    /** How much of {@link #MAX_TEXT} the result takes. */
    static int length(String markdown) {
        HtmlRenderer renderer = of(markdown);
        return renderer.tooDeep ? markdown.length() : renderer.length();
    }

    private static HtmlRenderer of(String markdown) {
        Node document = Markdown.parse(markdown);
        // Telegram looks for mentions in the text that it shows, where one can span several nodes.
        HtmlRenderer draft = new HtmlRenderer(new BitSet());
        draft.children(document);
        BitSet mentioned = new BitSet();
        mentions(draft.shown).forEach(name -> mentioned.set(name.start(), name.end()));

        HtmlRenderer renderer = new HtmlRenderer(mentioned);
        renderer.children(document);
        return renderer;
    }

    // The markup has a limit of its own, which is scaled to that of the text.
    private int length() {
        int markupBytes = html.toString().getBytes(StandardCharsets.UTF_8).length;
        return Math.max(shown.length(), Math.ceilDiv(markupBytes, MAX_MARKUP_BYTES / MAX_TEXT));
    }

    private void children(Node parent) {
        if (depth == MAX_DEPTH) {
            tooDeep = true;
            return;
        }
        depth++;
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            if (child instanceof Block && child.getPrevious() != null) {
                text((isInTightList(child) ? "\n" : "\n\n") + indent);
            }
            node(child);
        }
        depth--;
    }

    private void node(Node node) {
        switch (node) {
            case Text text -> prose(text.getLiteral());
            case HtmlInline markup -> prose(markup.getLiteral());
            case SoftLineBreak lineBreak -> text("\n" + indent);
            case HardLineBreak lineBreak -> text("\n" + indent);
            case Code code -> code(code.getLiteral());
            case Emphasis emphasis -> tag("i", "", () -> children(emphasis));
            case StrongEmphasis strong -> tag("b", "", () -> children(strong));
            case Strikethrough struck -> tag("s", "", () -> children(struck));
            case Heading heading -> tag("b", "", () -> children(heading));
            case BlockQuote quote -> tag("blockquote", "", () -> children(quote));
            case Link link -> link(link, link.getDestination());
            case Image image -> link(image, image.getDestination());
            // The links that use it may be in another chunk, and then this is the only place that shows the address.
            case LinkReferenceDefinition source -> prose("[" + source.getLabel() + "]: " + source.getDestination());
            case FencedCodeBlock code -> codeBlock(code.getLiteral(), requireNonNullElse(code.getInfo(), ""));
            case IndentedCodeBlock code -> codeBlock(code.getLiteral(), "");
            case ListItem item -> listItem(item);
            case ThematicBreak rule -> text("———");
            default -> children(node);
        }
    }

    private void listItem(ListItem item) {
        String marker = "• ";
        if (item.getParent() instanceof OrderedList list) {
            int number = requireNonNullElse(list.getMarkerStartNumber(), 1);
            for (Node earlier = item.getPrevious(); earlier != null; earlier = earlier.getPrevious()) {
                number++;
            }
            marker = number + ". ";
        }
        text(marker);
        String outerIndent = indent;
        indent += "  ";
        children(item);
        indent = outerIndent;
    }

    private void link(Node label, String address) {
        if (label.getFirstChild() == null) {
            prose(address);
        } else if (WEB_ADDRESS.matcher(address).matches()) {
            tag("a", " href=\"" + escape(address).replace("\"", "&quot;") + "\"", () -> children(label));
        } else {
            children(label);
            if (!(label.getFirstChild() instanceof Text text && address.endsWith(text.getLiteral()))) {
                prose(" (" + address + ")");
            }
        }
    }

    private void codeBlock(String literal, String info) {
        String code = literal.stripTrailing();
        Matcher language = LANGUAGE.matcher(info);
        if (language.lookingAt()) {
            tag("pre", "", () -> tag("code", " class=\"language-" + language.group() + "\"", () -> text(code)));
        } else {
            tag("pre", "", () -> text(code));
        }
    }

    // Telegram allows no code inside a link, and finds no mentions there.
    private void code(String literal) {
        if (openTags.contains("a")) {
            text(literal);
        } else {
            tag("code", "", () -> text(literal));
        }
    }

    private void prose(String literal) {
        BitSet names = mentioned.get(shown.length(), shown.length() + literal.length());
        int position = 0;
        for (int start = names.nextSetBit(0); start >= 0; start = names.nextSetBit(position)) {
            text(literal.substring(position, start));
            position = names.nextClearBit(start);
            code(literal.substring(start, position));
        }
        text(literal.substring(position));
    }

    // A tag inside itself adds nothing, and quotes and links must not nest.
    private void tag(String name, String attributes, Runnable content) {
        if (!openTags.add(name)) {
            content.run();
            return;
        }
        html.append('<').append(name).append(attributes).append('>');
        content.run();
        html.append("</").append(name).append('>');
        openTags.remove(name);
    }

    private void text(String literal) {
        shown.append(literal);
        html.append(escape(literal));
    }

    private static boolean isInTightList(Node block) {
        Node item = block instanceof ListItem ? block : block.getParent();
        return item instanceof ListItem && item.getParent() instanceof ListBlock list && list.isTight();
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
