package dev.laneway.core.scenario;

import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.ForgettingRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A runtime that keeps each conversation's prompts outside the store, and finds them by a stored value. */
final class ForgetfulAgent implements ForgettingRuntime {
    /** By the key that the conversation's state has. */
    final Map<String, String> kept = new ConcurrentHashMap<>();

    volatile boolean isBroken;
    private final AgentRuntime inner;

    ForgetfulAgent(AgentRuntime inner) {
        this.inner = inner;
    }

    @Override
    public RunResult run(Turn turn) throws Exception {
        String key = "of " + turn.conversationId();
        turn.state().put("key", key);
        turn.state().append(turn.prompt());
        turn.state().commit();
        try {
            return inner.run(turn);
        } finally {
            // As late as an agent can write.
            kept.merge(key, turn.prompt(), (earlier, later) -> earlier + " " + later);
        }
    }

    @Override
    public Leftovers forget(String conversationId, Map<String, String> values) throws IOException {
        if (isBroken) {
            throw new IOException("it will not start");
        }
        kept.remove(values.get("key"));
        return Leftovers.NONE;
    }
}
