package dev.laneway.examples.bridge;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Button;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is sent to the chat service, as JSON. */
sealed interface Post {
    /** Says where a post goes. The service gives it back if it cannot deliver the post after all. */
    record Reference(Route route, String key) {}

    record Text(Reference reference, String text, @Nullable String quote, List<String> answers, List<Button> buttons)
            implements Post {}

    @SuppressWarnings("ArrayRecordComponent") // It is only ever written, as Base64.
    record File(Reference reference, String name, String mediaType, byte[] data) implements Post {}
}
