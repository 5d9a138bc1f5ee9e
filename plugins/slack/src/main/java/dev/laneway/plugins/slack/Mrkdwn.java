package dev.laneway.plugins.slack;

import static java.util.Objects.requireNonNullElse;

import dev.laneway.markdown.Marks;
import dev.laneway.markdown.StyledText;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Slack's markup. Mentions and links stand between angle brackets, so a text with those escaped can ping nobody. */
final class Mrkdwn {
    private static final Pattern REFERENCE = Pattern.compile("<([^<>|]++)(?:\\|([^<>]*+))?>");

    /** An address with any punctuation after it, or a character to escape. */
    private static final Pattern SPECIAL = Pattern.compile(
            "(https?://(?:[\\w\\-.~:/?#@!$&'*+,;=%]|[\\p{L}&&[^\\p{IsHan}]]|\\([\\w\\-.,%]*+\\))++)|[&<>]");

    private Mrkdwn() {}

    static String of(String markdown) {
        return Marks.around(StyledText.of(markdown), (text, isCode) -> isCode ? escape(text) : withLinks(text));
    }

    /** The text as its sender saw it, with names where it has ids. */
    static String read(String mrkdwn, UnaryOperator<String> nameOfUser) {
        return REFERENCE
                .matcher(mrkdwn)
                .replaceAll(found -> Matcher.quoteReplacement(shown(found.group(1), found.group(2), nameOfUser)))
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&amp;", "&");
    }

    private static String shown(String target, @Nullable String label, UnaryOperator<String> nameOfUser) {
        String given = requireNonNullElse(label, "");
        String id = target.substring(1);
        return switch (target.charAt(0)) {
            case '@' -> "@" + escape(nameOfUser.apply(id));
            case '#' -> "#" + (given.isEmpty() ? id : given);
            case '!' -> given.isEmpty() ? "@" + id : given;
            // Slack makes a link of whatever looks like a host or an e-mail address, such as "main.py".
            default ->
                given.isEmpty() || target.equals(given)
                        ? target
                        : target.replaceFirst("^(https?://|mailto:|tel:)", "").equals(given)
                                ? given
                                : given + " (" + target + ")";
        };
    }

    private static String withLinks(String text) {
        return SPECIAL.matcher(text).replaceAll(found -> {
            String whole = found.group();
            int end = whole.length();
            while (".,:;!?'*".indexOf(whole.charAt(end - 1)) >= 0) {
                end--;
            }
            String escaped = escape(whole.substring(0, end));
            return Matcher.quoteReplacement(
                    found.group(1) == null ? escaped : "<" + escaped + ">" + whole.substring(end));
        });
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
