package dev.laneway.plugins.llm.tool;

import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.tool.ToolResult;
import dev.langchain4j.agent.tool.ToolSpecification;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tools of one turn. */
public final class Toolbox {
    /** Stands between a server's name and its own name for a tool. */
    public static final String SEPARATOR = "__";

    private final Map<String, Tool> tools = new LinkedHashMap<>();
    private final List<String> outages = new ArrayList<>();

    private Toolbox() {}

    public static Toolbox gather(List<ToolSource> sources) throws InterruptedException {
        Toolbox toolbox = new Toolbox();
        sources.forEach(ToolSource::prepare);
        for (ToolSource source : sources) {
            source.tools()
                    .ifPresentOrElse(tools -> tools.forEach(toolbox::add), () -> toolbox.outages.add(source.name()));
        }
        return toolbox;
    }

    /** In the same order in every turn and after a restart, so that a provider's cached prefix stays valid. */
    public List<ToolSpecification> specifications() {
        return tools.values().stream().map(Tool::specification).toList();
    }

    public int tokens() {
        return tools.values().stream().mapToInt(Tool::tokens).sum();
    }

    /** Tells the model which tools it lacks, so that it can tell the person who asks for them. */
    public Optional<String> outageNote() {
        return outages.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "These tool servers are still starting, or did not start for a reason that is in the gateway's log: %s. Say so if you need them."
                                .formatted(String.join(", ", outages)));
    }

    /**
     * Makes a call on the run's thread. An interrupt cancels it.
     *
     * @param arguments a JSON object
     */
    public ToolResult call(String name, String arguments, Turn turn) throws InterruptedException {
        Tool tool = find(name);
        if (tool == null) {
            return ToolResult.error("There is no tool called " + name + ".");
        }
        try (Activity unused = turn.toolCall(tool.specification().name())) {
            return tool.action().call(arguments, turn);
        } catch (IOException e) {
            return ToolResult.error(Objects.requireNonNullElse(e.getMessage(), ""));
        }
    }

    /** The first tool keeps a name that two have, or that providers cannot tell apart. Both must stay within reach. */
    private void add(Tool tool) {
        String name = tool.specification().name();
        Tool unique = tool;
        for (int copy = 2; isTaken(unique.specification().name()); copy++) {
            ToolSpecification renamed = tool.specification().toBuilder()
                    .name(ToolNames.acceptable(name + "_" + copy))
                    .build();
            unique = new Tool(renamed, tool.tokens(), tool.action());
        }
        tools.put(unique.specification().name(), unique);
    }

    private boolean isTaken(String name) {
        return tools.containsKey(name) || name.equals(ToolNames.VIEW_IMAGE);
    }

    /** Servers' descriptions mention their tools without the prefix, and models follow them. */
    private @Nullable Tool find(String name) {
        if (tools.containsKey(name)) {
            return tools.get(name);
        }
        List<String> candidates = tools.keySet().stream()
                .filter(known -> known.endsWith(SEPARATOR + name))
                .toList();
        return candidates.size() == 1 ? tools.get(candidates.getFirst()) : null;
    }
}
