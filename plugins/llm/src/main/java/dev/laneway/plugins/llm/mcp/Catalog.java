package dev.laneway.plugins.llm.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.config.McpServerSettings;
import dev.laneway.plugins.llm.json.Json;
import dev.laneway.plugins.llm.tool.Description;
import dev.laneway.plugins.llm.tool.Tool;
import dev.laneway.plugins.llm.tool.Toolbox;
import dev.laneway.plugins.llm.tool.UnusableTool;
import dev.laneway.sdk.runtime.Approvals;
import dev.laneway.sdk.runtime.ToolPolicy;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.tool.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The tools of a server that the model is offered, in the order of their names. Only the operator's policy grants one:
 * what a server says about its own tools, such as {@code readOnlyHint}, is never read.
 *
 * @param listed how many the server has
 */
record Catalog(List<Tool> tools, int listed, List<Fault> faults) {
    /** Something for the operator to mend, in two sentences. */
    record Fault(String problem, String remedy) {}

    /** Calls a tool, given its entry in the server's list. */
    @FunctionalInterface
    interface Caller {
        ToolResult call(JsonNode tool, Map<String, Object> arguments, Turn turn) throws InterruptedException;
    }

    static Catalog of(McpServerSettings settings, Listing listing, Caller caller) {
        String prefix = settings.name() + Toolbox.SEPARATOR;
        ToolPolicy policy = settings.tools().withPrefix(prefix);
        List<Fault> faults = new ArrayList<>();
        Map<String, JsonNode> entries = new TreeMap<>();
        for (JsonNode entry : listing.entries()) {
            JsonNode name = entry.path("name");
            if (name.isTextual() && !name.asText().isBlank()) {
                entries.putIfAbsent(name.asText(), entry);
            } else {
                faults.add(new Fault("An entry in its list of tools has no name.", "Tell the server's makers."));
            }
        }
        List<Tool> tools = new ArrayList<>();
        entries.forEach((name, entry) -> {
            try {
                ToolPolicy.Rule rule = policy.ruleFor(name);
                if (rule != ToolPolicy.Rule.DENY) {
                    tools.add(tool(prefix + name, rule, entry, listing, caller));
                }
            } catch (UnusableTool e) {
                faults.add(new Fault(
                        "The tool %s is left out, because %s.".formatted(shown(name), e.getMessage()),
                        "Tell the server's makers, and add it to %s.tools.deny.".formatted(settings.key())));
            }
        });
        if (entries.isEmpty()) {
            faults.add(new Fault("It has no tools.", "Laneway uses nothing else of a server, so remove it."));
        }
        for (String unmatched : policy.unmatched(entries.keySet())) {
            faults.add(new Fault(
                    "%s in %s.tools matches no tool.".formatted(shown(unmatched), settings.key()),
                    entries.keySet().stream()
                            .map(Catalog::shown)
                            .collect(Collectors.joining(", ", "Use the server's own names: ", "."))));
        }
        return new Catalog(
                List.copyOf(tools), entries.size(), faults.stream().distinct().toList());
    }

    String summary() {
        return tools.size() == listed
                ? "offers " + listed + (listed == 1 ? " tool" : " tools")
                : "offers " + tools.size() + " of its " + listed + " tools";
    }

    private static Tool tool(String name, ToolPolicy.Rule rule, JsonNode entry, Listing listing, Caller caller)
            throws UnusableTool {
        Description description =
                Description.of(name, entry.path("description").asText(""), entry.path("inputSchema"), listing.redact());
        Optional<String> objection = listing.objection().apply(entry);
        if (objection.isPresent()) {
            throw new UnusableTool(objection.get());
        }
        return description.with((arguments, turn) -> {
            Optional<ToolResult> refusal = rule == ToolPolicy.Rule.ALLOW
                    ? Optional.empty()
                    : Approvals.refusal(turn, rule, name, Json.writeIndented(arguments));
            return refusal.isPresent() ? refusal.get() : caller.call(entry, arguments, turn);
        });
    }

    /** In quotes, and with control characters escaped. */
    private static String shown(String name) {
        return Messages.JSON.getNodeFactory().textNode(name).toString();
    }
}
