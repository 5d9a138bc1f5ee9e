package dev.laneway.core.internal.agent;

import com.google.common.collect.Sets;
import dev.laneway.core.config.Section;
import dev.laneway.core.internal.config.InstanceIds;
import dev.laneway.core.internal.config.Nearest;
import dev.laneway.core.message.SessionKey;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The agents other than {@code main}.
 *
 * @param instances the id of each one's runtime instance, by agent
 * @param known these, and those that a reload has removed. A message that was on its way to one must not fall to
 *     {@code main}.
 */
public record Agents(Map<String, String> instances, Set<String> known) {
    public static Agents from(Section root, Set<String> former) {
        Section entries = root.section("agents").section("entries");
        Map<String, String> instances = new LinkedHashMap<>();
        for (String agent : entries.keys()) {
            if (!agent.equals(SessionKey.MAIN_AGENT)) {
                String runtime = entries.section(agent).text("runtime").orElseThrow();
                instances.put(agent, InstanceIds.ofAgent(runtime, agent));
            }
        }
        return new Agents(Collections.unmodifiableMap(instances), Set.copyOf(Sets.union(former, instances.keySet())));
    }

    /** The agent that a key of this section names, which must be configured. */
    public static Optional<String> named(Section root, Section section, String key) {
        Section entries = root.section("agents").section("entries");
        Optional<String> agent = section.text(key).map(String::strip);
        if (agent.isPresent() && !agent.get().equals(SessionKey.MAIN_AGENT) && !entries.has(agent.get())) {
            Set<String> ids = new TreeSet<>(entries.keys());
            ids.add(SessionKey.MAIN_AGENT);
            throw section.invalid(key, unknown(agent.get(), "agent", ids));
        }
        return agent;
    }

    /** Continues a sentence that begins with a key. */
    static String unknown(String name, String what, Set<String> known) {
        return "is \"" + name + "\", but there is no such " + what + ". "
                + Nearest.of(name, known)
                        .map(near -> "Did you mean \"" + near + "\"?")
                        .orElse("Those configured are: " + (known.isEmpty() ? "none" : String.join(", ", known)) + ".");
    }
}
