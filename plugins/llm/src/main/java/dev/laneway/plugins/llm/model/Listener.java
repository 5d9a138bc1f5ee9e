package dev.laneway.plugins.llm.model;

/** Hears an answer as it grows. */
public interface Listener {
    /** For a call whose text nobody reads until it is whole. */
    Listener NOBODY = new Listener() {
        @Override
        public void text(String delta) {}

        @Override
        public void working(String status) {}

        @Override
        public void restart() {}
    };

    void text(String delta);

    /** The model has produced something that is not text. */
    void working(String status);

    /** The text heard so far is void. */
    void restart();
}
