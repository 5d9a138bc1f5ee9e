package dev.laneway.gateway.protocol;

import dev.laneway.core.api.PluginInfo;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The protocol's {@code <plugin>}. */
record PluginJson(
        String id,
        String version,
        String description,
        List<Extension> provides,
        @Nullable String jar,
        @Nullable String problem) {
    static PluginJson of(PluginInfo plugin) {
        return new PluginJson(
                plugin.id(),
                plugin.version(),
                plugin.description(),
                plugin.provides().stream()
                        .map(provided -> new Extension(provided.kind().label(), provided.id()))
                        .toList(),
                plugin.jar().map(Path::toString).orElse(null),
                plugin.problem().orElse(null));
    }

    record Extension(String kind, String id) {}
}
