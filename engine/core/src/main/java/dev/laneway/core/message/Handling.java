package dev.laneway.core.message;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a message is to be run, resolved once at admission.
 *
 * @param lanes the global lanes that its turn takes, in order, after its session's
 * @param runtime the runtime, if the message names one; {@code @id} for that of a named agent; otherwise
 *     its channel's. The last two are looked up at the time of the turn.
 */
public record Handling(
        Mode mode,
        long debounceMs,
        List<String> lanes,
        @Nullable String runtime) {
    public static String runtimeOfAgent(String agent) {
        return "@" + agent;
    }

    /** The agent that a stored runtime stands for. */
    public static String agentOf(@Nullable String runtime) {
        return runtime != null && runtime.startsWith("@") ? runtime.substring(1) : SessionKey.MAIN_AGENT;
    }

    public Handling withoutDebounce() {
        return new Handling(mode, 0, lanes, runtime);
    }
}
