package dev.laneway.core.message;

import dev.laneway.sdk.Route;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Builds keys from parts that outsiders choose, so that different parts never give the same key. */
public final class Keys {
    private static final Pattern ESCAPE = Pattern.compile("%([0-9A-F]{2})");
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private Keys() {}

    /** The parts with colons between them. Within a part, a colon, a percent sign or a control character is escaped. */
    public static String join(String... parts) {
        String[] escaped = new String[parts.length];
        Arrays.setAll(escaped, index -> escape(parts[index]));
        return String.join(":", escaped);
    }

    /** The space of the store that holds what a runtime remembers of a conversation. */
    public static String conversationSpace(String conversation, String runtime) {
        return join("conversation", conversation, "") + runtime;
    }

    /** Where the values of such a space go when its conversation ends. */
    public static String ended(String conversationSpace) {
        return "ended-" + conversationSpace;
    }

    /** The key of a route's chat or thread, whatever its account. */
    public static String ofChat(Route route) {
        return join(route.channel(), route.chat(), route.thread() == null ? "" : route.thread());
    }

    /** The parts that were joined. The empty key has none. */
    public static List<String> split(String key) {
        return key.isEmpty()
                ? List.of()
                : Arrays.stream(key.split(":", -1)).map(Keys::unescape).toList();
    }

    /** Every message makes several keys, and most parts need no escape, so those are not copied. */
    private static String escape(String part) {
        StringBuilder escaped = new StringBuilder(0);
        int copied = 0;
        for (int at = 0; at < part.length(); at++) {
            char c = part.charAt(at);
            if (c == ':' || c == '%' || Character.isISOControl(c)) {
                escaped.append(part, copied, at).append('%').append(HEX.toHexDigits((byte) c));
                copied = at + 1;
            }
        }
        return copied == 0 ? part : escaped.append(part, copied, part.length()).toString();
    }

    private static String unescape(String part) {
        if (part.indexOf('%') < 0) {
            return part;
        }
        return ESCAPE.matcher(part)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }
}
