package dev.laneway.plugins.acp;

import com.agentclientprotocol.sdk.spec.AcpSchema.PermissionCancelled;
import com.agentclientprotocol.sdk.spec.AcpSchema.PermissionSelected;
import com.agentclientprotocol.sdk.spec.AcpSchema.RequestPermissionOutcome;
import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.sdk.SetupException;
import java.util.Optional;
import java.util.stream.Stream;

/** What becomes of an agent's requests for permission. */
enum Permissions {
    REJECT,
    ALLOW,
    /** The turn's sender is asked, or an admin if the request reaches beyond the agent's confines. */
    ASK,
    ASK_ADMIN;

    static Permissions named(String name) {
        return Stream.of(values())
                .filter(value -> value.name().replace("_", "").equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new SetupException(
                        "runtimes.acp.permissions must be \"reject\", \"allow\", \"ask\" or \"askAdmin\"."));
    }

    /** Prefers an answer for this once, since the agent may remember the other beyond a change of configuration. */
    RequestPermissionOutcome choose(JsonNode options) {
        String verb = this == ALLOW ? "allow" : "reject";
        return option(options, verb + "_once")
                .or(() -> option(options, verb + "_always"))
                .orElseGet(PermissionCancelled::new);
    }

    static Optional<RequestPermissionOutcome> option(JsonNode options, String kind) {
        for (JsonNode option : options) {
            if (option.path("kind").asText().equals(kind)) {
                return Optional.of(
                        new PermissionSelected(option.path("optionId").asText()));
            }
        }
        return Optional.empty();
    }
}
