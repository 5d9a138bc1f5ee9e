package dev.laneway.plugins.llm.config;

/** A wire protocol for calling a model. */
public enum Api {
    CHAT_COMPLETIONS,
    RESPONSES,
    ANTHROPIC_MESSAGES,
    OLLAMA_CHAT
}
