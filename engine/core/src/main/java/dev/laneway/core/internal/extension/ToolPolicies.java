package dev.laneway.core.internal.extension;

import dev.laneway.core.config.Section;
import dev.laneway.sdk.runtime.ToolPolicy;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Which of the plugins' tools each agent has. A list of an agent's own replaces the one of the same name in the defaults. */
public final class ToolPolicies {
    private final ToolPolicy defaults;
    private final Map<String, ToolPolicy> byAgent = new TreeMap<>();

    /** @param written the configuration without its defaults, which would hide what an agent leaves unsaid */
    public ToolPolicies(Section written) {
        Section agents = written.section("agents");
        Section shared = agents.section("defaults").section("tools");
        defaults = read(shared, shared);
        Section entries = agents.section("entries");
        for (String agent : entries.keys()) {
            if (entries.section(agent).has("tools")) {
                byAgent.put(agent, read(entries.section(agent).section("tools"), shared));
            }
        }
    }

    ToolPolicy of(String agent) {
        return byAgent.getOrDefault(agent, defaults);
    }

    /** A sentence for each entry that matches none of these tools. A mistyped one would leave its tool unguarded. */
    public List<String> faults(Collection<String> tools) {
        Map<String, String> keysByEntry = new TreeMap<>();
        defaults.unmatched(tools).forEach(entry -> keysByEntry.put(entry, "agents.defaults.tools"));
        byAgent.forEach((agent, policy) -> policy.unmatched(tools)
                .forEach(entry -> keysByEntry.putIfAbsent(entry, "agents.entries." + agent + ".tools")));
        String known = tools.isEmpty() ? "No plugin has a tool." : "The plugins have " + String.join(", ", tools) + ".";
        return keysByEntry.entrySet().stream()
                .map(fault -> "\"%s\" in %s matches no plugin's tool. %s An MCP server's tools have lists of their own."
                        .formatted(fault.getKey(), fault.getValue(), known))
                .toList();
    }

    private static ToolPolicy read(Section own, Section shared) {
        return ToolPolicy.of(
                own.has("allow") || shared.has("allow") ? list("allow", own, shared) : List.of("*"),
                list("deny", own, shared),
                list("ask", own, shared),
                list("askAdmin", own, shared));
    }

    private static List<String> list(String key, Section own, Section shared) {
        return (own.has(key) ? own : shared).texts(key);
    }
}
