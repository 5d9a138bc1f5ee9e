package dev.laneway.markdown;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.text.Characters;

/**
 * Makes emphasis work in Chinese, Japanese and Korean. CommonMark takes asterisks between punctuation and a letter to
 * face the letter, which fails where no space follows a sentence. The parser has no setting for this. So a spacer, which
 * counts as a letter, is put on the side of the punctuation, and is taken out of the parsed document again.
 */
final class CjkEmphasis {
    /** A noncharacter, which Unicode sets aside for such use. */
    private static final String SPACER = "\uFDD0";

    private static final Pattern ESCAPE_OR_DELIMITERS = Pattern.compile("\\\\.|((?:\\*++|(?<!~)~~(?!~)){1,4})");
    private static final Pattern BETWEEN_DELIMITERS = Pattern.compile("(?<=\\*)(?=~)|(?<=~)(?=\\*)");
    private static final Pattern CJK = Pattern.compile(
            "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsBopomofo}\\u3001-\\u30FF\\uFE10-\\uFE1F\\uFE30-\\uFE6F\\uFF01-\\uFFEE]");

    private CjkEmphasis() {}

    static Node parse(Parser parser, String markdown) {
        if (markdown.contains(SPACER) || !CJK.matcher(markdown).find()) {
            return parser.parse(markdown);
        }
        Node document = parser.parse(ESCAPE_OR_DELIMITERS
                .matcher(markdown)
                .replaceAll(run -> Matcher.quoteReplacement(spaced(markdown, run))));
        // Not a visitor, whose recursion a deeply nested text could overflow.
        Deque<Node> open = new ArrayDeque<>(List.of(document));
        while (!open.isEmpty()) {
            Node node = open.pop();
            removeSpacers(node);
            for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
                open.push(child);
            }
        }
        return document;
    }

    private static String spaced(String markdown, MatchResult run) {
        if (run.group(1) == null || run.start() == 0 || run.end() == markdown.length()) {
            return run.group();
        }
        int before = markdown.codePointBefore(run.start());
        int after = markdown.codePointAt(run.end());
        if (!(isCjk(before) || isCjk(after))
                || Characters.isWhitespaceCodePoint(before)
                || Characters.isWhitespaceCodePoint(after)) {
            return run.group();
        }
        return spacerFor(before) + BETWEEN_DELIMITERS.matcher(run.group()).replaceAll(SPACER) + spacerFor(after);
    }

    // An underscore is a delimiter too, and a letter beside it would make it plain text.
    private static String spacerFor(int neighbour) {
        return neighbour != '_' && Characters.isPunctuationCodePoint(neighbour) ? SPACER : "";
    }

    private static boolean isCjk(int codePoint) {
        return CJK.matcher(Character.toString(codePoint)).matches();
    }

    private static void removeSpacers(Node node) {
        switch (node) {
            case Text text -> text.setLiteral(plain(text.getLiteral()));
            case Code code -> code.setLiteral(plain(code.getLiteral()));
            case HtmlInline markup -> markup.setLiteral(plain(markup.getLiteral()));
            case FencedCodeBlock code -> code.setLiteral(plain(code.getLiteral()));
            case IndentedCodeBlock code -> code.setLiteral(plain(code.getLiteral()));
            case Link link -> link.setDestination(plain(link.getDestination()));
            case Image image -> image.setDestination(plain(image.getDestination()));
            case LinkReferenceDefinition source -> {
                source.setLabel(plain(source.getLabel()));
                source.setDestination(plain(source.getDestination()));
            }
            default -> {}
        }
    }

    private static String plain(String text) {
        return text.replace(SPACER, "");
    }
}
