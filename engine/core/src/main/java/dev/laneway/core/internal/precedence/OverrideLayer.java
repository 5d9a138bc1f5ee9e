package dev.laneway.core.internal.precedence;

import com.typesafe.config.Config;
import dev.laneway.core.config.Section;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.precedence.Occasion;
import dev.laneway.core.precedence.Resolved;
import dev.laneway.core.precedence.SettingsLayer;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A layer that can hold any of the four fields.
 *
 * @param source names the layer, given a field's configuration key
 */
record OverrideLayer(Function<Occasion, QueueOverride> values, UnaryOperator<String> source) implements SettingsLayer {
    /** The four fields of {@code messages.queue}. A cap below one counts as missing. */
    static OverrideLayer of(Config config, UnaryOperator<String> source) {
        Section queue = queueSection(config);
        long cap = queue.integer("cap", Long.MIN_VALUE, Long.MAX_VALUE).orElse(0);
        if (cap > Limits.CAP) {
            throw queue.invalid("cap", "must be at most " + Limits.CAP + ", not " + cap);
        }
        QueueOverride values = new QueueOverride(
                queue.choice("mode", Mode.class).orElse(null),
                queue.duration("debounceMs", Duration.ZERO, Limits.DEBOUNCE).orElse(null),
                cap < 1 ? null : Integer.valueOf((int) cap),
                queue.text("drop").orElse(null));
        return new OverrideLayer(occasion -> values, source);
    }

    static Section queueSection(Config config) {
        return Section.root(config).section("messages").section("queue");
    }

    @Override
    public Optional<Resolved<Mode>> mode(Occasion occasion) {
        return field(values.apply(occasion).mode(), "mode");
    }

    @Override
    public Optional<Resolved<Duration>> debounce(Occasion occasion) {
        return field(values.apply(occasion).debounce(), "debounceMs");
    }

    @Override
    public Optional<Resolved<Integer>> cap(Occasion occasion) {
        return field(values.apply(occasion).cap(), "cap");
    }

    @Override
    public Optional<Resolved<String>> drop(Occasion occasion) {
        return field(values.apply(occasion).drop(), "drop");
    }

    private <T> Optional<Resolved<T>> field(@Nullable T value, String key) {
        return value == null ? Optional.empty() : Optional.of(new Resolved<>(value, source.apply(key)));
    }
}
