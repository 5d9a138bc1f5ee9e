package dev.laneway.gateway.protocol;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Via;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code message} of a chat event. */
record ReplyJson(
        String role,
        List<Part> content,
        long timestamp,
        @Nullable Boolean command) {
    static ReplyJson of(String text, long at) {
        return new ReplyJson("assistant", parts(text), at, null);
    }

    /** The reply to a message; none if it has no text. */
    static @Nullable ReplyJson to(Entry entry, String text, long at) {
        return text.isBlank()
                ? null
                : new ReplyJson("assistant", parts(text), at, Wire.onlyIf(entry.via() == Via.COMMAND));
    }

    static List<Part> parts(String text) {
        return List.of(new Part("text", text));
    }

    record Part(String type, String text) {}
}
