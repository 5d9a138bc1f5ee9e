package dev.laneway.core.simulation;

import java.util.stream.LongStream;

/**
 * The seeds that a simulation runs: {@code -D<name>.seeds=<count>} and {@code -D<name>.first=<seed>} choose them.
 *
 * @param name the prefix of those two system properties
 */
public record Seeds(String name, int defaultCount) {
    public LongStream stream() {
        long first = Long.getLong(name + ".first", 1);
        return LongStream.range(first, first + Long.getLong(name + ".seeds", defaultCount));
    }

    AssertionError failure(long seed, Object trace, Throwable cause) {
        return new AssertionError(
                "Seed %d failed: %s%nRepeat it with -D%s.first=%d -D%s.seeds=1%n%s"
                        .formatted(seed, cause, name, seed, name, trace),
                cause);
    }
}
