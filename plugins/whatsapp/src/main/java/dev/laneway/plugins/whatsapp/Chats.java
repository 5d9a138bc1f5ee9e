package dev.laneway.plugins.whatsapp;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;

/** What Meta does not repeat, for the latest chats and replies. A restart forgets it, and no message depends on it. */
final class Chats {
    private static final int KEPT = 500;

    /** Meta marks no album, and the photos of one are sent within this many seconds of each other. */
    private static final long ALBUM_GAP_SECONDS = 5;

    private final SequencedMap<String, Latest> latest = new LinkedHashMap<>();
    private final SequencedMap<String, String> replies = new LinkedHashMap<>();

    /** Notes a person's message, and gives the album that it belongs to if it is a photo. */
    synchronized Optional<String> arrived(StoredEvent event, String id, boolean isPhoto) {
        Latest before = latest.get(event.chat());
        Optional<String> album = Optional.empty();
        if (isPhoto) {
            boolean follows = before != null
                    && before.sender().equals(event.sender())
                    && Math.abs(event.timestamp() - before.timestamp()) <= ALBUM_GAP_SECONDS;
            album = Optional.ofNullable(follows ? before : null)
                    .flatMap(Latest::album)
                    .or(() -> Optional.of(id));
        }
        keep(latest, event.chat(), new Latest(id, event.sender(), event.timestamp(), album));
        return album;
    }

    /** The typing indicator belongs to a message, not to a chat. */
    synchronized Optional<String> latestMessage(String chat) {
        return Optional.ofNullable(latest.get(chat)).map(Latest::id);
    }

    synchronized void replied(String id, String text) {
        keep(replies, id, text);
    }

    /** A quote comes with only an id. */
    synchronized Optional<String> reply(String id) {
        return Optional.ofNullable(replies.get(id));
    }

    private static <T> void keep(SequencedMap<String, T> entries, String key, T value) {
        entries.putLast(key, value);
        if (entries.size() > KEPT) {
            entries.pollFirstEntry();
        }
    }

    private record Latest(String id, String sender, long timestamp, Optional<String> album) {}
}
