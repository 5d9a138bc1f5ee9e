package dev.laneway.plugins.llm.dialect;

import java.util.Locale;

/** Why a model stopped. */
public enum StopReason {
    /** It has said all, or wants its tool calls made. */
    FINISHED,
    /** It reached the limit of an answer. */
    OUTPUT_LIMIT,
    /** The request and the answer together filled its window. */
    WINDOW_FULL,
    /** The model or a filter refused. Nothing that it wrote may be used. */
    REFUSED,
    /** The server wants the message back, in order to go on with it. */
    PAUSED,
    /** The server failed. */
    BROKEN,
    /** The server gave a reason that is not known here, so the answer may not be whole. */
    UNKNOWN;

    /** Compatible servers pass on the words of whatever is behind them, so all dialects share one list. */
    static StopReason of(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "stop",
                    "end_turn",
                    "stop_sequence",
                    "tool_calls",
                    "tool_call",
                    "tool_use",
                    "function_call",
                    "eos",
                    "eos_token",
                    "end",
                    "complete",
                    "completed" -> FINISHED;
            case "length", "max_tokens", "max_output_tokens" -> OUTPUT_LIMIT;
            case "model_context_window_exceeded", "model_length" -> WINDOW_FULL;
            case "refusal",
                    "content_filter",
                    "sensitive",
                    "safety",
                    "recitation",
                    "prohibited_content",
                    "blocklist",
                    "spii",
                    "guardrail_intervened" -> REFUSED;
            case "pause_turn" -> PAUSED;
            case "error",
                    "failed",
                    "abort",
                    "cancelled",
                    "network_error",
                    "insufficient_system_resource",
                    "malformed_function_call",
                    "load",
                    "unload" -> BROKEN;
            default -> UNKNOWN;
        };
    }
}
