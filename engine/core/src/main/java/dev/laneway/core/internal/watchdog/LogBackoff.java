package dev.laneway.core.internal.watchdog;

import dev.laneway.sdk.channel.Backoff;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Spaces out repeated lines about a session that has not changed: the gap doubles each time. */
final class LogBackoff {
    private final Backoff gaps;
    private Map<String, Repeat> previous = new HashMap<>();
    private Map<String, Repeat> current = new HashMap<>();

    LogBackoff(long tickMs) {
        gaps = new Backoff(Duration.ofMillis(2 * tickMs), Duration.ofDays(1));
    }

    /** Forgets the sessions that the last tick did not ask about. */
    void nextTick() {
        previous = current;
        current = new HashMap<>();
    }

    /** @param fingerprint equal from tick to tick for as long as the session is unchanged */
    boolean isDue(String session, Object fingerprint, long now) {
        Repeat last = previous.get(session);
        boolean unchanged = last != null && last.fingerprint.equals(fingerprint);
        if (last != null && unchanged && now < last.dueAt) {
            current.put(session, last);
            return false;
        }
        int lines = last != null && unchanged ? last.lines + 1 : 1;
        current.put(
                session,
                new Repeat(fingerprint, lines, now + gaps.delayAfter(lines).toMillis()));
        return true;
    }

    private record Repeat(Object fingerprint, int lines, long dueAt) {}
}
