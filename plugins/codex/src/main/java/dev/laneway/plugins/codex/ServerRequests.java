package dev.laneway.plugins.codex;

import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Refuses what Codex asks, unless a person approves it. A turn would wait for ever for an answer. */
final class ServerRequests {
    private static final int METHOD_NOT_FOUND = -32601;
    private static final Map<String, ?> DECLINE = Map.of("decision", "decline");
    private static final Map<String, ?> DENY =
            Map.of("decision", Map.of("denied", Map.of("rejection", "Laneway does not grant this.")));
    private static final Map<String, Map<String, ?>> REFUSALS = Map.of(
            "item/commandExecution/requestApproval", DECLINE,
            "item/fileChange/requestApproval", DECLINE,
            "item/permissions/requestApproval", Map.of("permissions", Map.of(), "scope", "turn"),
            "item/tool/requestUserInput", Map.of("answers", Map.of()),
            "mcpServer/elicitation/request", Map.of("action", "decline"),
            "applyPatchApproval", DENY,
            "execCommandApproval", DENY);

    private ServerRequests() {}

    static Map<String, ?> refusalOf(String method) {
        return REFUSALS.getOrDefault(method, DECLINE);
    }

    static Map<String, ?> answer(JsonNode id, String method) {
        Map<String, ?> refusal = REFUSALS.get(method);
        return refusal != null
                ? Map.of("id", id, "result", refusal)
                : Map.of("id", id, "error", Map.of("code", METHOD_NOT_FOUND, "message", "Not supported by Laneway."));
    }
}
