package dev.laneway.plugins.signal;

import java.util.Optional;

/** How Signal names a message. */
record MessageId(String author, long timestamp) {
    static Optional<MessageId> parse(String id) {
        String[] parts = id.split(":", -1);
        return parts.length == 2 && parts[1].matches("\\d{1,18}")
                ? Optional.of(new MessageId(parts[0], Long.parseLong(parts[1])))
                : Optional.empty();
    }

    String text() {
        return author + ":" + timestamp;
    }
}
