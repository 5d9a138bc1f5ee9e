package dev.laneway.gateway.protocol;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.time.Timekeeper;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Tells waiting messages their new places, at a pace. Guarded by the lock that it is given. */
final class Positions {
    private static final long PACE_MS = 75;
    private static final int TOLD = 100;

    private final Map<String, Map<Long, MessageStatus>> untold = new LinkedHashMap<>();
    private final Throttle throttle;

    Positions(Timekeeper time, Object lock, Consumer<MessageStatus> tell) {
        throttle = new Throttle(time, lock, PACE_MS, () -> {
            untold.values().forEach(queue -> queue.values().forEach(tell));
            untold.clear();
        });
    }

    void moved(String session, List<Entry> waiting) {
        Map<Long, MessageStatus> queue = new LinkedHashMap<>();
        for (Entry entry : waiting.subList(0, Math.min(TOLD, waiting.size()))) {
            queue.put(entry.number(), new MessageStatus(entry, queue.size() + 1));
        }
        untold.put(session, queue);
        throttle.request();
    }

    /** The message's own event is newer than the move, which must not undo it. */
    void changed(MessageStatus status) {
        Map<Long, MessageStatus> queue = untold.get(status.message().session());
        if (queue != null) {
            queue.remove(status.message().number());
        }
    }

    void forget() {
        untold.clear();
    }
}
