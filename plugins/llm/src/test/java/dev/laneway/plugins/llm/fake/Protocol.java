package dev.laneway.plugins.llm.fake;

import java.util.Arrays;
import java.util.Optional;

/** The dialects that {@link ScriptedModel} speaks. A request's path chooses one. */
public enum Protocol {
    /** Chat Completions. */
    OPENAI("openai", "/v1/chat/completions"),
    /** OpenAI's Responses. */
    RESPONSES("openai", "/v1/responses"),
    ANTHROPIC("anthropic", "/v1/messages"),
    /** Ollama's own API. */
    OLLAMA("ollama", "/api/chat");

    private final String provider;
    private final String path;

    Protocol(String provider, String path) {
        this.provider = provider;
        this.path = path;
    }

    /** The value for {@code runtimes.llm.provider}. */
    public String provider() {
        return provider;
    }

    /** The dialect whose requests go to this path. */
    public static Optional<Protocol> at(String path) {
        return Arrays.stream(values())
                .filter(protocol -> protocol.path.equals(path))
                .findFirst();
    }
}
