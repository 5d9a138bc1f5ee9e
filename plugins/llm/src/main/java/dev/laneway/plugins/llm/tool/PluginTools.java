package dev.laneway.plugins.llm.tool;

import dev.laneway.plugins.llm.json.Json;
import dev.laneway.sdk.runtime.OfferedTool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Describes the tools that come with a turn. All turns share this, so a schema is mended once and a fault logged once. */
public final class PluginTools {
    private static final Logger log = LoggerFactory.getLogger(PluginTools.class);

    private final Map<Listed, Optional<Description>> descriptions = new ConcurrentHashMap<>();

    public ToolSource sourceOf(List<OfferedTool> offered) {
        List<Tool> tools = new ArrayList<>();
        for (OfferedTool tool : offered) {
            descriptions
                    .computeIfAbsent(new Listed(tool.name(), tool.description(), tool.inputSchema()), Listed::describe)
                    .map(described -> described.with((arguments, turn) -> tool.call(Json.write(arguments))))
                    .ifPresent(tools::add);
        }
        return new Source(tools);
    }

    private record Listed(String name, String description, String inputSchema) {
        Optional<Description> describe() {
            try {
                // With the separator in it, a name could take the place of a server's tool.
                String plain = ToolNames.acceptable(name).replaceAll("_{2,}", "_");
                return Optional.of(
                        Description.of(plain, description, Json.tree(inputSchema), UnaryOperator.identity()));
            } catch (UnusableTool e) {
                log.warn("The plugin's tool {} is left out, because {}.", name, e.getMessage());
                return Optional.empty();
            }
        }
    }

    private record Source(List<Tool> all) implements ToolSource {
        @Override
        public String name() {
            return "plugins";
        }

        @Override
        public Optional<List<Tool>> tools() {
            return Optional.of(all);
        }
    }
}
