package dev.laneway.plugins.llm.dialect;

import dev.laneway.plugins.llm.config.Api;
import java.util.regex.Pattern;

/**
 * A way in which a server departs from the plain form of its protocol. An address says little about what is behind it,
 * so a quirk is recognised by the words of the refusal that it causes.
 */
public enum Quirk {
    /** OpenAI's newer models take tools only through Responses. */
    NEEDS_RESPONSES("/v1/responses|not supported.*/chat/completions", Api.CHAT_COMPLETIONS),
    /** OpenAI's and Azure's reasoning models know the limit of an answer by its newer name alone. */
    NEEDS_MAX_COMPLETION_TOKENS("use.{0,4}max_completion_tokens|unsupported.{0,20}max_tokens", Api.CHAT_COMPLETIONS),
    /** Mistral's older chat templates let no user speak right after a tool. */
    NEEDS_ASSISTANT_AFTER_TOOL("role.{0,4}user.{0,4}after role.{0,4}tool|roles must alternate", Api.CHAT_COMPLETIONS),
    /** Mistral takes only ids of its own shape. */
    NEEDS_SHORT_CALL_IDS("tool.call.id.*(length of|length) 9", Api.CHAT_COMPLETIONS),
    /** DeepSeek wants the field on every message of the model's, also on those that it did not write. */
    NEEDS_REASONING_EVERYWHERE(
            "reasoning_content.*(passed back|missing|required)|missing.{0,10}reasoning_content", Api.CHAT_COMPLETIONS),
    /** Gemini wants a signature on every round of calls, also on those that it did not make. */
    NEEDS_SIGNATURE_EVERYWHERE("missing.{0,10}thought.?signature", Api.CHAT_COMPLETIONS),
    /** Groq and others send reasoning, and refuse to have it back. */
    REFUSES_REASONING(refused("(reasoning_content|reasoning_details|extra_content)"), Api.CHAT_COMPLETIONS),
    REFUSES_STREAM_OPTIONS(refused("stream_options"), Api.CHAT_COMPLETIONS),
    /** OpenAI's models that do not reason. */
    REFUSES_ENCRYPTED_REASONING("encrypted content is not supported|" + refused("\\binclude\\b"), Api.RESPONSES),
    /** Anthropic's newer models refuse a thinking block once anything before it has changed, unless told to drop it. */
    BINDS_THINKING("bound to a different conversation", Api.ANTHROPIC_MESSAGES),
    REFUSES_CACHE_CONTROL(refused("cache_control"), Api.ANTHROPIC_MESSAGES);

    private final Pattern refusal;
    private final Api api;

    Quirk(String refusal, Api api) {
        this.refusal = Pattern.compile(refusal, Pattern.CASE_INSENSITIVE);
        this.api = api;
    }

    public boolean explains(Api spoken, String words) {
        return spoken == api && refusal.matcher(words).find();
    }

    private static String refused(String field) {
        String no = "(unsupported|not supported|not permitted|not allowed|unknown|unrecognized|extra_forbidden)";
        return field + ".{0,120}" + no + "|" + no + ".{0,120}" + field;
    }
}
