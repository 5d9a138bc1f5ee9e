package dev.laneway.sdk.runtime;

import static java.util.Objects.requireNonNull;

/** How a run ended. The result of an aborted run is ignored. */
public sealed interface RunResult {
    /**
     * The turn is answered. Its last message is the {@link Reply}'s draft followed by this text; both may be empty, and
     * then nothing is sent. If a run wrote only white space or invisible characters, the sender is told that the answer
     * was empty.
     */
    record Answered(String text) implements RunResult {
        public Answered {
            requireNonNull(text, "text");
        }
    }

    /** The turn failed and is not tried again. Admins read the reason; to tell any sender, throw {@link CannotAnswerException}. */
    record Failed(String reason) implements RunResult {
        public Failed {
            requireNonNull(reason, "reason");
        }
    }

    /** Answered with this text. */
    static RunResult answer(String text) {
        return new Answered(text);
    }

    /** Answered with what was written to the {@link Reply}. */
    static RunResult done() {
        return new Answered("");
    }

    static RunResult failed(String reason) {
        return new Failed(reason);
    }
}
