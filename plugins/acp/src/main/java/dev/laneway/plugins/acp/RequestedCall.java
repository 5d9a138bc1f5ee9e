package dev.laneway.plugins.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A tool call as the agent has described it. Each report replaces the fields that it has, and leaves the others. */
record RequestedCall(ObjectNode fields) {
    private static final List<String> SHOWN = List.of("title", "kind", "rawInput", "locations", "content");

    static RequestedCall unknown() {
        return new RequestedCall(JsonNodeFactory.instance.objectNode());
    }

    RequestedCall after(JsonNode report) {
        ObjectNode merged = JsonNodeFactory.instance.objectNode().setAll(fields);
        SHOWN.stream().filter(report::hasNonNull).forEach(name -> merged.set(name, report.get(name)));
        return new RequestedCall(merged);
    }

    String details() {
        return fields.toPrettyString();
    }

    /** False if a person could not tell what it does, as when an agent leaves out the changes to a large file. */
    boolean isDescribed() {
        if (!fields.path("rawInput").isEmpty()) {
            return true;
        }
        if (fields.path("kind").asText().equals("edit")) {
            Set<String> changed = Set.copyOf(fields.path("content").findValuesAsText("path"));
            return !changed.isEmpty()
                    && changed.containsAll(fields.path("locations").findValuesAsText("path"));
        }
        return fields.has("title");
    }

    /** Whether it says that it would change what the agent may do, turn its sandbox off, or touch a file elsewhere. */
    boolean reachesBeyond(Path workspace) {
        return fields.path("kind").asText().equals("switch_mode")
                || fields.at("/rawInput/dangerouslyDisableSandbox").asBoolean()
                || List.of("locations", "content").stream()
                        .flatMap(field -> fields.path(field).findValuesAsText("path").stream())
                        .anyMatch(path -> !isInside(workspace, path));
    }

    private static boolean isInside(Path workspace, String path) {
        try {
            return workspace.resolve(path).normalize().startsWith(workspace.normalize());
        } catch (InvalidPathException e) {
            return false;
        }
    }
}
