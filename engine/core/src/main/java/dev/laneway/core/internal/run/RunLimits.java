package dev.laneway.core.internal.run;

import dev.laneway.core.config.Section;
import java.time.Duration;

/**
 * How long a run may take, and how long its messages wait for a runtime that says "not now".
 *
 * @param retryFor zero to fail them at once
 */
public record RunLimits(Duration timeout, Duration retryFor) {
    private static final long LONGEST = Duration.ofDays(3650).toSeconds();

    public static RunLimits from(Section root) {
        Section defaults = root.section("agents").section("defaults");
        return new RunLimits(
                Duration.ofSeconds(
                        defaults.integer("timeoutSeconds", 1, LONGEST).orElseThrow()),
                Duration.ofSeconds(
                        defaults.integer("retryForSeconds", 0, LONGEST).orElseThrow()));
    }
}
