package dev.laneway.plugins.codex;

import dev.laneway.sdk.runtime.Turn;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Passes on what Codex says that its model calls have used. */
final class TokenReports {
    static final String METHOD = "thread/tokenUsage/updated";

    private static final String TOTAL_KEY = "tokens";

    private TokenReports() {}

    /** Codex may repeat its last count, also one of an earlier turn. Only a new call changes the thread's total. */
    static void report(Turn turn, JsonNode usage) {
        String total = usage.at("/total/totalTokens").asString("");
        if (!turn.state().get(TOTAL_KEY).equals(Optional.of(total))) {
            turn.state().put(TOTAL_KEY, total);
            turn.reportTokens(
                    usage.at("/last/inputTokens").asLong(0),
                    usage.at("/last/outputTokens").asLong(0));
        }
    }
}
