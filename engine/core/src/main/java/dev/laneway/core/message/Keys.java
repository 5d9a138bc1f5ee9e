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

    private Keys() {}

    /** The parts with colons between them. Within a part, a colon, a percent sign or a control character is escaped. */
    public static String join(String... parts) {
        StringBuilder key = new StringBuilder();
        for (int i = 0; i < parts.length; i++) {
            key.append(i == 0 ? "" : ":");
            for (int at = 0; at < parts[i].length(); at++) {
                char c = parts[i].charAt(at);
                if (c == ':' || c == '%' || Character.isISOControl(c)) {
                    key.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
                } else {
                    key.append(c);
                }
            }
        }
        return key.toString();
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

    private static String unescape(String part) {
        return ESCAPE.matcher(part)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }
}
