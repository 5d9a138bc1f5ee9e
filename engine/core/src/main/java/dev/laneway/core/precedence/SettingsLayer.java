package dev.laneway.core.precedence;

import dev.laneway.core.message.Mode;
import java.time.Duration;
import java.util.Optional;

/** One source of queue settings. For each field, the strongest layer that has it wins. Its methods run on the commit loop, so they must not block. */
public interface SettingsLayer {
    default Optional<Resolved<Mode>> mode(Occasion occasion) {
        return Optional.empty();
    }

    default Optional<Resolved<Duration>> debounce(Occasion occasion) {
        return Optional.empty();
    }

    default Optional<Resolved<Integer>> cap(Occasion occasion) {
        return Optional.empty();
    }

    default Optional<Resolved<String>> drop(Occasion occasion) {
        return Optional.empty();
    }
}
