package dev.laneway.plugins.llm.model;

import java.util.function.BiConsumer;

/** Hears an answer as it grows. */
public interface Listener {
    /** For a call whose text nobody reads until it is whole, and that no turn pays for. */
    Listener NOBODY = ofTokens((input, output) -> {});

    /** Hears only what the call has used. */
    static Listener ofTokens(BiConsumer<Long, Long> onTokens) {
        return new Listener() {
            @Override
            public void text(String delta) {}

            @Override
            public void working(String status) {}

            @Override
            public void restart() {}

            @Override
            public void used(long inputTokens, long outputTokens) {
                onTokens.accept(inputTokens, outputTokens);
            }
        };
    }

    void text(String delta);

    /** The model has produced something that is not text. */
    void working(String status);

    /** The text heard so far is void. */
    void restart();

    /** The server has counted these for a request, whether or not its answer was of use. */
    default void used(long inputTokens, long outputTokens) {}
}
