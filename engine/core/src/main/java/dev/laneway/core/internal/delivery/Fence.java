package dev.laneway.core.internal.delivery;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The opening line of a fenced code block. */
record Fence(String indent, String marker, String info) {
    private static final Pattern LINE = Pattern.compile("([ \\t]*+)(`{3,}+(?=[^`]*+$)|~{3,}+)(.*+)", Pattern.DOTALL);

    /** The fence that is open after this line, given the one that was open before it. */
    static @Nullable Fence after(@Nullable Fence open, String line) {
        Matcher matcher = LINE.matcher(line);
        if (!matcher.matches()) {
            return open;
        }
        Fence found =
                new Fence(matcher.group(1), matcher.group(2), matcher.group(3).strip());
        if (open == null) {
            return found;
        }
        boolean closes = found.info.isEmpty()
                && found.marker.startsWith(open.marker)
                && found.indent.length() < open.indent.length() + 4;
        return closes ? null : open;
    }

    /** The line that opens it again in a later chunk. A long info string is left out, so that it eats no room. */
    String reopening() {
        return indent + marker + (info.length() <= 20 ? info : "") + "\n";
    }

    String closing() {
        return indent + marker;
    }
}
