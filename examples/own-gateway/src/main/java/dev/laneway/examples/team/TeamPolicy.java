package dev.laneway.examples.team;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.Multibinder;
import dev.laneway.core.message.Mode;
import dev.laneway.core.precedence.Occasion;
import dev.laneway.core.precedence.Resolved;
import dev.laneway.core.precedence.SettingsLayer;
import dev.laneway.core.session.BacklogLimits;
import java.time.Clock;
import java.time.LocalTime;
import java.util.Optional;

/** Replaces one of the engine's bindings, and adds a layer to its precedence chain. */
final class TeamPolicy extends AbstractModule {
    static final int MAX_OPEN_MESSAGES = 500;

    private final Clock clock;

    TeamPolicy(Clock clock) {
        this.clock = clock;
    }

    @Override
    protected void configure() {
        bind(BacklogLimits.class).toInstance(new BacklogLimits(MAX_OPEN_MESSAGES, 16L << 20, 200L << 20));
        Multibinder.newSetBinder(binder(), SettingsLayer.class).addBinding().toInstance(new AfterHours(clock));
    }

    /** It ranks just above the defaults, so {@code /queue} and the configuration still win. */
    private record AfterHours(Clock clock) implements SettingsLayer {
        @Override
        public Optional<Resolved<Mode>> mode(Occasion occasion) {
            int hour = LocalTime.now(clock).getHour();
            return hour >= 8 && hour < 18
                    ? Optional.empty()
                    : Optional.of(new Resolved<>(Mode.COLLECT, "the team's after-hours policy"));
        }
    }
}
