package dev.laneway.core.internal.usage;

import dev.laneway.core.message.Keys;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * When an owner's messages of the last hour came. Those of one minute are kept under the time of the last of them, so that the
 * record stays small and no message is forgotten early.
 */
final class RecentMessages {
    private static final long HOUR = Duration.ofHours(1).toMillis();
    private static final long MINUTE = Duration.ofMinutes(1).toMillis();

    private final NavigableMap<Long, Long> countsByTime = new TreeMap<>();
    private final long now;

    RecentMessages(Collection<String> stored, long now) {
        this.now = now;
        for (String row : stored) {
            List<String> parts = Keys.split(row);
            for (int i = 0; i < parts.size(); i += 2) {
                // After the clock was set back, nobody is told to wait for over an hour.
                long time = Math.min(now, Long.parseLong(parts.get(i)));
                countsByTime.merge(time, Long.parseLong(parts.get(i + 1)), Long::sum);
            }
        }
        countsByTime.headMap(now - HOUR, true).clear();
    }

    /** When there will be fewer than the limit; empty if there are now. */
    OptionalLong fullUntil(long limit) {
        long count = 0;
        for (var newer : countsByTime.descendingMap().entrySet()) {
            count += newer.getValue();
            if (count >= limit) {
                return OptionalLong.of(newer.getKey() + HOUR);
            }
        }
        return OptionalLong.empty();
    }

    /** Adds a message that comes now, and returns the form to store. */
    String add() {
        boolean isSameMinute = !countsByTime.isEmpty() && countsByTime.lastKey() / MINUTE == now / MINUTE;
        countsByTime.put(now, 1 + (isSameMinute ? countsByTime.pollLastEntry().getValue() : 0));
        return countsByTime.entrySet().stream()
                .map(minute -> minute.getKey() + ":" + minute.getValue())
                .collect(Collectors.joining(":"));
    }
}
