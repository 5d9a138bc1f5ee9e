package dev.laneway.acceptance.crash;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Stands in for confirmations on a platform that gets none. The command {@code /queue} keeps its place in a chat, so the
 * gateway has taken all that came before one which it answers.
 */
final class Markers {
    private final Set<Integer> unmarked = new HashSet<>();
    private final Map<Integer, Long> repliesDue = new HashMap<>();

    void noteMessageIn(int chat) {
        unmarked.add(chat);
    }

    boolean isAllTaken(Chats platform) {
        repliesDue.entrySet().removeIf(due -> replies(platform, due.getKey()) >= due.getValue());
        for (int chat : List.copyOf(unmarked)) {
            if (repliesDue.putIfAbsent(chat, replies(platform, chat) + 1) == null) {
                platform.send(chat, "/queue");
                unmarked.remove(chat);
            }
        }
        return repliesDue.isEmpty();
    }

    private static long replies(Chats platform, int chat) {
        return platform.texts(chat).stream()
                .filter(text -> text.contains("debounce: "))
                .count();
    }
}
