package dev.laneway.core.internal.precedence;

import com.typesafe.config.ConfigFactory;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.precedence.Occasion;
import dev.laneway.core.precedence.QueueSettings;
import dev.laneway.core.precedence.Resolved;
import dev.laneway.core.precedence.SettingsLayer;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Resolves each field alone: the first layer that has it wins, and {@code reference.conf} has the last word. */
@Singleton
public final class PrecedenceChain {
    private static final SettingsLayer DEFAULTS = OverrideLayer.of(
            ConfigFactory.parseResources(PrecedenceChain.class.getClassLoader(), "reference.conf")
                    .withOnlyPath("messages.queue"),
            key -> "default");

    private final List<SettingsLayer> layers;

    /** @param layers in the order in which they were bound */
    @Inject
    PrecedenceChain(Set<SettingsLayer> layers) {
        this.layers = Stream.concat(layers.stream(), Stream.of(DEFAULTS)).toList();
    }

    public QueueSettings resolve(Occasion occasion) {
        return new QueueSettings(
                first(layer -> layer.mode(occasion)),
                first(layer -> layer.debounce(occasion)),
                first(layer -> layer.cap(occasion)),
                first(layer -> layer.drop(occasion)));
    }

    /** The plugin's quiet window that applies on this channel, if a plugin's does. */
    public Optional<Resolved<Duration>> pluginDebounce(String channel, String runtime) {
        Occasion occasion = new Occasion(channel, runtime, QueueOverride.NONE, QueueOverride.NONE);
        return layers.stream()
                .filter(layer -> layer.debounce(occasion).isPresent())
                .findFirst()
                .filter(PluginLayer.class::isInstance)
                .flatMap(layer -> layer.debounce(occasion));
    }

    private <T> Resolved<T> first(Function<SettingsLayer, Optional<Resolved<T>>> field) {
        for (SettingsLayer layer : layers) {
            Optional<Resolved<T>> found = field.apply(layer);
            if (found.isPresent()) {
                return found.get();
            }
        }
        throw new IllegalStateException("reference.conf lacks a default under messages.queue");
    }
}
