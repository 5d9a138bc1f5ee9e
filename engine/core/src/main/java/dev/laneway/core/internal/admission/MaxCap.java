package dev.laneway.core.internal.admission;

import dev.laneway.core.config.Section;
import dev.laneway.core.message.Limits;

/** The highest {@code cap} that an owner who is not an admin may set. */
public record MaxCap(int value) {
    public static MaxCap from(Section queue) {
        long configuredCap = queue.integer("cap", Long.MIN_VALUE, Limits.CAP).orElseThrow();
        return new MaxCap((int) Math.max(queue.integer("maxCap", 1, Limits.CAP).orElseThrow(), configuredCap));
    }
}
