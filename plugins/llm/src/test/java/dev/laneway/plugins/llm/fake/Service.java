package dev.laneway.plugins.llm.fake;

/** Whose rules and habits {@link ScriptedModel} has, beyond those of the dialect. */
public enum Service {
    /** In Chat Completions, a local server with a strict template. In the other dialects, the maker's current model. */
    USUAL,
    /** GPT-6, which takes no tools in Chat Completions. */
    OPENAI,
    /** A reasoning model on Azure. */
    AZURE,
    OPENROUTER,
    MISTRAL,
    DEEPSEEK,
    GROQ,
    GEMINI,
    XAI,
    /** A Claude model that knows neither adaptive thinking nor blocks that are bound to a conversation. */
    OLDER_CLAUDE,
    /** Claude with Bedrock's lower limit on an image. */
    BEDROCK
}
