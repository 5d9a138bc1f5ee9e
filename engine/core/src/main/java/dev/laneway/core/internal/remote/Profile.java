package dev.laneway.core.internal.remote;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What all nodes should have alike, since a session may be served by any of them. They may differ while a change is rolled
 * out, so a difference is reported and never refused.
 *
 * @param version Laneway's
 * @param plugins the version of each that is in use, by id
 * @param agents the runtime of each, by id
 */
public record Profile(String version, Map<String, String> plugins, Map<String, String> agents, Set<String> accounts) {
    /** A sentence about the other node for each difference. */
    List<String> differencesOf(Profile other) {
        List<String> sentences = new ArrayList<>();
        if (!version.equals(other.version)) {
            sentences.add("It runs Laneway " + other.version + ", and this node " + version + ".");
        }
        compare("plugin", "version", plugins, other.plugins, sentences);
        compare("agent", "runtime", agents, other.agents, sentences);
        compare("account", "", byId(accounts), byId(other.accounts), sentences);
        return sentences;
    }

    private static void compare(
            String kind, String aspect, Map<String, String> here, Map<String, String> there, List<String> sentences) {
        for (String id : new TreeSet<>(Sets.union(here.keySet(), there.keySet()))) {
            if (!there.containsKey(id)) {
                sentences.add("It lacks the %s %s.".formatted(kind, id));
            } else if (!here.containsKey(id)) {
                sentences.add("It has the %s %s, which this node lacks.".formatted(kind, id));
            } else if (!here.get(id).equals(there.get(id))) {
                sentences.add("Its %s %s has the %s %s, and this node's %s."
                        .formatted(kind, id, aspect, there.get(id), here.get(id)));
            }
        }
    }

    private static Map<String, String> byId(Set<String> ids) {
        return ids.stream().collect(Collectors.toMap(Function.identity(), id -> ""));
    }
}
