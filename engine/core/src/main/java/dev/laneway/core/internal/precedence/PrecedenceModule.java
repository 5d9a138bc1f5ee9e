package dev.laneway.core.internal.precedence;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.Multibinder;
import dev.laneway.core.message.Mode;
import dev.laneway.core.precedence.Occasion;
import dev.laneway.core.precedence.Resolved;
import dev.laneway.core.precedence.SettingsLayer;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Binds the layers, strongest first. One that an embedding program adds ranks below them and above the defaults. */
public final class PrecedenceModule extends AbstractModule {
    private final Supplier<ConfiguredLayers> configured;

    public PrecedenceModule(Supplier<ConfiguredLayers> configured) {
        this.configured = configured;
    }

    @Override
    protected void configure() {
        Multibinder<SettingsLayer> layers = Multibinder.newSetBinder(binder(), SettingsLayer.class);
        layers.addBinding().toInstance(new OverrideLayer(Occasion::inline, key -> "inline /queue"));
        layers.addBinding().toInstance(new OverrideLayer(Occasion::stored, key -> "stored /queue"));
        layers.addBinding().toInstance(new InForce(() -> configured.get().byChannel()));
        layers.addBinding().to(PluginLayer.class);
        layers.addBinding().toInstance(new InForce(() -> configured.get().global()));
    }

    private record InForce(Supplier<SettingsLayer> layer) implements SettingsLayer {
        @Override
        public Optional<Resolved<Mode>> mode(Occasion occasion) {
            return layer.get().mode(occasion);
        }

        @Override
        public Optional<Resolved<Duration>> debounce(Occasion occasion) {
            return layer.get().debounce(occasion);
        }

        @Override
        public Optional<Resolved<Integer>> cap(Occasion occasion) {
            return layer.get().cap(occasion);
        }

        @Override
        public Optional<Resolved<String>> drop(Occasion occasion) {
            return layer.get().drop(occasion);
        }
    }
}
