package dev.laneway.core.internal.inbox;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Shares out one channel's inbox. Anybody can open new chats, so the second half is kept for the chats from which a message
 * has been let in before, and each of them gets only a little of it.
 */
final class Room {
    private static final Size WHOLE = new Size(20_000, 256 << 20);
    private static final Size OPEN_TO_ALL = new Size(WHOLE.events() / 2, WHOLE.bytes() / 2);
    private static final Size OF_A_CHAT = new Size(2000, 32 << 20);
    private static final Size OF_A_CHAT_WHEN_CROWDED = new Size(100, 2 << 20);

    private final Map<String, Size> byChat = new HashMap<>();
    private Size used = Size.NONE;

    /**
     * Takes room for all the chats, or for none.
     *
     * @param isKnown reads the store, so it is asked only while the inbox is crowded, and with no lock held
     */
    void reserve(Map<String, Size> wanted, Predicate<String> isKnown) throws IOException {
        if (!tryReserve(wanted, OPEN_TO_ALL, OF_A_CHAT)
                && !(wanted.keySet().stream().allMatch(isKnown) && tryReserve(wanted, WHOLE, OF_A_CHAT_WHEN_CROWDED))) {
            throw new IOException("The inbox is full, or this chat has used up its share of it.");
        }
    }

    /** For an event that is stored, and so is counted whatever the limits. */
    synchronized void take(String chat, Size size) {
        byChat.merge(chat, size, Size::plus);
        used = used.plus(size);
    }

    synchronized void release(String chat, Size size) {
        byChat.computeIfPresent(chat, (key, held) -> held.equals(size) ? null : held.minus(size));
        used = used.minus(size);
    }

    private synchronized boolean tryReserve(Map<String, Size> wanted, Size inAll, Size ofEach) {
        if (wanted.values().stream().reduce(used, Size::plus).exceeds(inAll)
                || wanted.entrySet().stream()
                        .anyMatch(chat -> byChat.getOrDefault(chat.getKey(), Size.NONE)
                                .plus(chat.getValue())
                                .exceeds(ofEach))) {
            return false;
        }
        wanted.forEach(this::take);
        return true;
    }
}
