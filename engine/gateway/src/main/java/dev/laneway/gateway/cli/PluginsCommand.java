package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.text;

import dev.laneway.core.PluginJars;
import dev.laneway.core.Setup;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.home.Installation;
import dev.laneway.gateway.protocol.Wire;
import dev.laneway.gateway.scaffold.NewPluginCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "plugins",
        description = "List, check and create plugins.",
        subcommands = {
            PluginsCommand.Listing.class,
            PluginsCommand.Check.class,
            NewPluginCommand.class,
        })
public final class PluginsCommand extends CommandGroup {
    @Command(name = "list", description = "List the bundled plugins and those in the home, broken ones too.")
    static final class Listing extends Report {
        @Override
        JsonNode gather(Home home) {
            ObjectNode result = JsonNodeFactory.instance.objectNode();
            try (Setup setup = home.inspect(key -> key.startsWith("plugins"))) {
                result.putArray("plugins")
                        .addAll(setup.plugins().stream().map(Wire::plugin).toList());
            }
            return result;
        }

        @Override
        void describe(JsonNode result, Printout out) {
            out.table(
                    result.path("plugins"),
                    List.of("PLUGIN", "VERSION", "FROM", "PROVIDES"),
                    plugin -> List.of(
                            text(plugin, "id"),
                            text(plugin, "version"),
                            origin(plugin),
                            plugin.has("problem") ? "not in use: " + text(plugin, "problem") : provided(plugin)),
                    "There are no plugins.");
        }

        private static String origin(JsonNode plugin) {
            Path jar = Path.of(text(plugin, "jar"));
            return Installation.bundledPlugins().filter(jar::startsWith).isPresent()
                    ? "bundled"
                    : String.valueOf(jar.getFileName());
        }
    }

    @Command(name = "check", description = "Say what a jar provides, or why it will not load. This runs its code.")
    static final class Check extends Report {
        @Parameters(paramLabel = "JAR", description = "The plugin's jar.")
        private Path jar = Path.of("");

        @Override
        JsonNode gather(Home home) {
            return Wire.plugin(PluginJars.check(jar));
        }

        @Override
        void describe(JsonNode plugin, Printout out) {
            if (!plugin.has("problem")) {
                out.line("%s %s loads, and provides: %s"
                        .formatted(text(plugin, "id"), text(plugin, "version"), provided(plugin)));
            }
        }

        @Override
        Optional<String> failure(JsonNode plugin) {
            return plugin.optional("problem").map(problem -> jar + " will not load: " + problem.asString());
        }
    }

    private static String provided(JsonNode plugin) {
        return plugin.path("provides")
                .valueStream()
                .map(extension -> text(extension, "kind") + " " + text(extension, "id"))
                .collect(Collectors.joining(", "));
    }
}
