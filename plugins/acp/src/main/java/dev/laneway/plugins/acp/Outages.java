package dev.laneway.plugins.acp;

import com.agentclientprotocol.sdk.spec.AcpSchema.ContentBlock;
import com.agentclientprotocol.sdk.spec.AcpSchema.TextContent;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.Turn;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Puts a turn off while the agent's provider is out of service. The protocol has no code for that, so it goes by the
 * agent's words. A plain HTTP 500 does not count: one message may cause it, and that must not hold up every conversation.
 */
final class Outages {
    private static final String PUT_OFF_KEY = "turn.putOff";
    private static final String CARRY_ON = "Your model was out of service while you worked on the latest message above."
            + " Carry on from where you stopped, repeat no tool call that has finished, and answer it.";

    private static final Pattern OUTAGE = Pattern.compile("""
            (?ix) overloaded | at\\ capacity | rate.?limit | too\\ many\\ requests | service\\ unavailable | bad\\ gateway
            | \\b(status|http|code|error)\\W{1,3}(408|429|50[234]|529)\\b
            | connection\\ (error|failed|refused) | error\\ sending\\ request | \\bE(CONNREFUSED|CONNRESET|TIMEDOUT|AI_AGAIN)\\b""");
    private static final Pattern LASTING =
            Pattern.compile("(?i)quota|credit|billing|(usage|spend).limit|request too large");

    private Outages() {}

    static boolean isReportedBy(String words) {
        return OUTAGE.matcher(words).find() && !LASTING.matcher(words).find();
    }

    /** @param hasPrompt whether the session is known to hold the turn's messages */
    static NotNowException putOff(Turn turn, String sessionId, boolean hasPrompt) {
        if (hasPrompt) {
            turn.state().put(PUT_OFF_KEY, turn.id() + " " + sessionId);
        }
        return new NotNowException("The agent's model provider is unreachable, overloaded or rate-limited.");
    }

    /** What to send in place of messages that the session already holds, which the agent would carry out again. */
    static Optional<List<ContentBlock>> reminder(Turn turn, String sessionId) {
        return turn.state()
                .get(PUT_OFF_KEY)
                .filter((turn.id() + " " + sessionId)::equals)
                .map(unused -> List.of(new TextContent(CARRY_ON)));
    }
}
