package dev.laneway.core.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What is known of one plugin.
 *
 * @param id the file's name if the jar does not say
 * @param version empty if unknown, like the description
 * @param jar empty for a plugin on an embedding program's class path
 * @param problem why it, or one of its extensions, is not in use
 */
public record PluginInfo(
        String id,
        String version,
        Optional<Path> jar,
        String description,
        List<Provided> provides,
        Optional<String> problem) {
    public PluginInfo {
        provides = List.copyOf(provides);
    }

    /** One extension. */
    public record Provided(Kind kind, String id) {
        @Override
        public String toString() {
            return kind.label() + " " + id;
        }
    }

    public PluginInfo withProblem(String cause) {
        return new PluginInfo(id, version, jar, description, provides, Optional.of(cause));
    }

    /** Its id and where it comes from, for a message. */
    public String label() {
        return id + jar.map(path -> " (" + path + ")").orElse(" (in the program)");
    }
}
