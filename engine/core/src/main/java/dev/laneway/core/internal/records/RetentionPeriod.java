package dev.laneway.core.internal.records;

import dev.laneway.core.config.Section;
import java.time.Duration;
import java.util.Optional;

/** For how long history is kept; empty for good. */
public record RetentionPeriod(Optional<Duration> value) {
    public static RetentionPeriod from(Section root) {
        long days = root.section("history").integer("retentionDays", 0, 36_500).orElseThrow();
        return new RetentionPeriod(days == 0 ? Optional.empty() : Optional.of(Duration.ofDays(days)));
    }
}
