package dev.laneway.core.internal.run;

import dev.laneway.core.api.Watchdog;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.runtime.NotNowException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The runtimes that have said "not now", and when each may next be tried. Any thread may call these methods. */
@Singleton
public final class Outages {
    private static final Logger LOG = LoggerFactory.getLogger(Outages.class);
    private static final Backoff PAUSES = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(30));

    /** A provider's wish is heeded up to this, since it may hold for one request and all are waiting. */
    private static final long LONGEST_ASKED_MS = 300_000;

    private final Timekeeper time;
    private final Map<String, Outage> byRuntime = new ConcurrentHashMap<>();
    private volatile Consumer<String> onChange = runtime -> {};

    @Inject
    Outages(Timekeeper time) {
        this.time = time;
    }

    /** The listener hears of each runtime whose outage begins, goes on or ends. It must not block. */
    public void onChange(Consumer<String> listener) {
        onChange = listener;
    }

    public Optional<Outage> of(String runtime) {
        return Optional.ofNullable(byRuntime.get(runtime));
    }

    public List<Watchdog.Outage> all() {
        return new TreeMap<>(byRuntime)
                .entrySet().stream()
                        .map(it -> new Watchdog.Outage(
                                it.getKey(), Instant.ofEpochMilli(it.getValue().since), it.getValue().reason))
                        .toList();
    }

    public void end(String runtime) {
        if (byRuntime.remove(runtime) != null) {
            LOG.info("Turns on the runtime {} run again.", runtime);
            onChange.accept(runtime);
        }
    }

    /** Only the turn that was let through as a try lengthens the pause. Others had begun before the outage was known. */
    void report(String runtime, NotNowException refusal, boolean wasTry) {
        byRuntime.compute(runtime, (same, known) -> {
            if (known == null) {
                LOG.warn("Turns on the runtime {} wait: {}", runtime, Excerpts.oneLine(refusal.reason(), 500));
            }
            int failures = known == null ? 1 : known.failures + (wasTry ? 1 : 0);
            long askedMs = Collections.min(List.of(refusal.retryAfter(), Duration.ofMillis(LONGEST_ASKED_MS)))
                    .toMillis();
            long pauseMs = known == null || wasTry ? PAUSES.delayAfter(failures).toMillis() : 0;
            return new Outage(
                    known == null ? time.wallClock() : known.since,
                    failures,
                    Math.max(known == null ? 0 : known.nextTryAt, time.now() + Math.max(pauseMs, askedMs)),
                    Excerpts.oneLine(refusal.reason(), 500));
        });
        onChange.accept(runtime);
    }

    /**
     * One runtime's outage.
     *
     * @param since milliseconds since the epoch
     * @param nextTryAt on the clock that never jumps
     */
    public record Outage(long since, int failures, long nextTryAt, String reason) {}
}
