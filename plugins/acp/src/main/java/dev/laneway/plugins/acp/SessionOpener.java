package dev.laneway.plugins.acp;

import com.agentclientprotocol.sdk.spec.AcpSchema.McpServer;
import dev.laneway.sdk.runtime.ConversationState;
import dev.laneway.sdk.runtime.Turn;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds a conversation its session. One with a history is given up only when the agent says that it is gone, or refuses
 * it in two turns running for no reason that passes; and only once another has been made, since a fault that stops
 * every session is not this one's. The caller {@linkplain Agent#release releases} the sessions that it gets.
 */
final class SessionOpener {
    private static final String SESSION_KEY = "session";

    /** The sessions that were given up, one to a line. The agent may still have their files. */
    private static final String EARLIER_KEY = "session.earlier";

    private static final String HAS_HISTORY_KEY = "session.hasHistory";
    private static final String REFUSED_KEY = "session.refused";

    private final Agent agent;
    private final Turn turn;
    private final List<McpServer> servers;
    private final ConversationState state;

    SessionOpener(Agent agent, Turn turn, List<McpServer> servers) {
        this.agent = agent;
        this.turn = turn;
        this.servers = servers;
        state = turn.state();
    }

    /** Every session that a conversation with these values has had. */
    static List<String> sessionsOf(Map<String, String> values) {
        return (values.getOrDefault(EARLIER_KEY, "") + values.getOrDefault(SESSION_KEY, ""))
                .lines()
                .toList();
    }

    String open() throws IOException, InterruptedException {
        Optional<String> known = state.get(SESSION_KEY);
        return known.isPresent() && reopen(known.get()) ? known.get() : replace();
    }

    /**
     * The session in which to repeat a refused prompt: the same one if the agent had only unloaded it, or a new one if it
     * is gone. A reload tells which.
     *
     * @throws Refusal the same, if the session is not its cause
     */
    String recover(String sessionId, Refusal refusal) throws IOException, InterruptedException {
        if (refusal.mayPass()) {
            throw refusal;
        }
        boolean reloaded;
        try {
            reloaded = agent.reload(sessionId, servers);
        } catch (Refusal second) {
            if (second.saysSessionIsGone() || (refusal.saysSessionIsGone() && !second.mayPass())) {
                return replace();
            }
            throw refusal;
        }
        if (!refusal.saysSessionIsGone()) {
            throw refusal;
        }
        return reloaded ? sessionId : replace();
    }

    String replace() throws IOException, InterruptedException {
        String sessionId = agent.newSession(servers);
        state.get(SESSION_KEY)
                .ifPresent(old -> state.put(EARLIER_KEY, state.get(EARLIER_KEY).orElse("") + old + "\n"));
        state.put(SESSION_KEY, sessionId);
        state.remove(REFUSED_KEY);
        if (state.get(HAS_HISTORY_KEY).isPresent()) {
            state.remove(HAS_HISTORY_KEY);
            turn.reply().append("The agent no longer has the earlier part of this conversation, so it starts afresh.");
            try {
                turn.reply().send();
            } catch (InterruptedException e) {
                agent.release(sessionId);
                throw e;
            }
        }
        return sessionId;
    }

    /** From now on, losing the session loses something. */
    void markHistory() {
        state.put(HAS_HISTORY_KEY, "true");
    }

    private boolean reopen(String sessionId) throws IOException, InterruptedException {
        try {
            if (!agent.reopen(sessionId, servers)) {
                return false;
            }
            state.remove(REFUSED_KEY);
            return true;
        } catch (Refusal refusal) {
            if (refusal.needsLogin()) {
                throw refusal;
            }
            if (refusal.saysSessionIsGone() || state.get(HAS_HISTORY_KEY).isEmpty()) {
                return false;
            }
            if (refusal.mayPass()) {
                throw new IOException(
                        "it could not reload this conversation. Try again, or start another with /new", refusal);
            }
            if (state.get(REFUSED_KEY).isPresent()) {
                return false;
            }
            state.put(REFUSED_KEY, "true");
            throw new IOException(
                    "it could not reload this conversation. Try again; if it still cannot, it will start afresh",
                    refusal);
        }
    }
}
