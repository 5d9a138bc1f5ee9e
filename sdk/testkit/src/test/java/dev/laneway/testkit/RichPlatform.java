package dev.laneway.testkit;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.Button;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A platform in memory that calls a webhook and has every capability. It counts a text's length after escaping. */
final class RichPlatform {
    static final String DIRECT = "ana";
    static final String GROUP = "team";
    static final String SECRET = "secret";
    static final int MAX_LENGTH = 500;

    final List<Shown> shown = new CopyOnWriteArrayList<>();
    final List<Attachment> shownFiles = new CopyOnWriteArrayList<>();
    final Map<String, Attachment> uploads = new ConcurrentHashMap<>();
    final Map<String, List<String>> marks = new ConcurrentHashMap<>();
    final AtomicInteger downloads = new AtomicInteger();
    volatile boolean typing;
    volatile boolean refusing;

    private final Map<String, String> idsByText = new ConcurrentHashMap<>();

    static String signature(String secret, String body) {
        return String.valueOf((secret + body).hashCode());
    }

    static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }

    /** The body for something new that a person did. */
    String post(String kind, String chat, String sender, String reference, String text) {
        String id = UUID.randomUUID().toString();
        idsByText.put(text, id);
        return String.join("|", kind, id, chat, sender, reference, text);
    }

    String idOf(String text) {
        return idsByText.get(text);
    }

    List<String> texts(String chat) {
        return shown.stream()
                .filter(one -> one.chat().equals(chat))
                .map(Shown::text)
                .toList();
    }

    boolean takes(String text) {
        return !refusing && escaped(text).length() <= MAX_LENGTH;
    }

    InputStream download(String fileId) throws IOException {
        downloads.incrementAndGet();
        return uploads.get(fileId).open();
    }

    /** One of the bot's messages. Its id is its place in the list. */
    record Shown(String chat, String text, String key, List<Button> buttons) {}

    /** A body, read. What the reference names depends on the kind. */
    record Post(String kind, String id, String chat, String sender, String reference, String text) {
        static Optional<Post> read(String body) {
            String[] parts = body.split("\\|", 6);
            return parts.length < 6
                    ? Optional.empty()
                    : Optional.of(new Post(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]));
        }
    }
}
