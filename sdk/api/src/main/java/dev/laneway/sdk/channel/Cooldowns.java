package dev.laneway.sdk.channel;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Remembers for how long a platform has asked to be left alone, by chat or by any other key. Thread-safe. */
public final class Cooldowns {
    private static final Duration LONGEST = Duration.ofDays(1);

    private final Map<String, Long> endNanos = new ConcurrentHashMap<>();

    /** Starts a cooldown, unless a longer one is running. It lasts a day at most, so that one odd answer cannot last for good. */
    public void start(String key, Duration length) {
        long now = System.nanoTime();
        endNanos.values().removeIf(end -> end - now <= 0);
        long nanos = Math.clamp(TimeUnit.NANOSECONDS.convert(length), 0, LONGEST.toNanos());
        endNanos.merge(key, now + nanos, (running, asked) -> running - asked > 0 ? running : asked);
    }

    /** Zero if there is none. */
    public Duration remaining(String key) {
        long now = System.nanoTime();
        return Duration.ofNanos(Math.max(0, endNanos.getOrDefault(key, now) - now));
    }
}
