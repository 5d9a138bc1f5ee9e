package dev.laneway.core.internal.queue;

import dev.laneway.sdk.queue.DropStrategy;
import dev.laneway.sdk.queue.DropVerdict;
import dev.laneway.sdk.queue.Overflow;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The three strategies that need no plugin. */
public enum BuiltInDropStrategy implements DropStrategy {
    SUMMARIZE,
    OLD,
    NEW;

    @Override
    public DropVerdict choose(Overflow overflow) {
        return switch (this) {
            case SUMMARIZE -> new DropVerdict.Summarize(overflow.oldest());
            case OLD -> new DropVerdict.Drop(overflow.oldest());
            case NEW -> new DropVerdict.Reject();
        };
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<BuiltInDropStrategy> named(String id) {
        return Arrays.stream(values())
                .filter(strategy -> strategy.id().equalsIgnoreCase(id))
                .findAny();
    }
}
