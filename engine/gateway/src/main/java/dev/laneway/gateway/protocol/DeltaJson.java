package dev.laneway.gateway.protocol;

import org.jspecify.annotations.Nullable;

/**
 * A chat event that is not a message's last.
 *
 * @param waiting the text is no part of the answer, but says why the message waits
 * @param asking the text is the answer so far, followed by a question
 */
record DeltaJson(
        String sessionKey,
        String runId,
        int seq,
        String state,
        String deltaText,
        @Nullable Boolean replace,
        @Nullable Boolean waiting,
        @Nullable Boolean asking,
        @Nullable ReplyJson message) {
    /** OpenClaw's terminal client takes no more input until it sees a delta under the id that it sent. */
    static DeltaJson hold(String key, String runId) {
        return new DeltaJson(key, runId, 1, "delta", "", null, null, null, null);
    }

    /** OpenClaw's clients show only chat events, so the reason stands in for the text until the answer replaces it. */
    static DeltaJson waiting(String key, String runId, int seq, String why, long at) {
        return new DeltaJson(key, runId, seq, "delta", why, true, true, null, ReplyJson.of(why, at));
    }

    /** For the same clients. */
    static DeltaJson asking(String key, String runId, int seq, String text, long at) {
        return new DeltaJson(key, runId, seq, "delta", text, true, true, true, ReplyJson.of(text, at));
    }
}
