package dev.laneway.plugins.codex;

import dev.laneway.sdk.SetupException;
import java.util.Locale;

/** Who decides when Codex asks for approval. */
enum ApprovalMode {
    /** Nobody: Codex is told not to ask, and a request that comes anyway is declined. */
    REJECT,
    /** An admin if it would leave the sandbox, and otherwise the turn's sender. */
    ASK,
    ASK_ADMIN;

    static ApprovalMode named(String name) {
        return switch (name.strip().toLowerCase(Locale.ROOT)) {
            case "reject" -> REJECT;
            case "ask" -> ASK;
            case "askadmin" -> ASK_ADMIN;
            default ->
                throw new SetupException("runtimes.codex.permissions must be \"reject\", \"ask\" or \"askAdmin\".");
        };
    }

    /** Not {@code untrusted}, under which a request to leave the sandbox looks the same as one to run inside it. */
    String policy() {
        return this == REJECT ? "never" : "on-request";
    }
}
