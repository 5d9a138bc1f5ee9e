package dev.laneway.sdk.question;

import dev.laneway.sdk.Sender;

/** The answer to a {@link Question}. Only a person who may answer it approves or chooses; silence never does. */
public sealed interface Decision {
    record Approved(Sender by) implements Decision {}

    /** The index counts from zero in {@link Question#choices()}. */
    record Chosen(int index, Sender by) implements Decision {}

    /** A person said no, nobody answered in time, or nobody could be asked. The reason says which, for the agent. */
    record Denied(String reason) implements Decision {}

    default boolean isApproved() {
        return this instanceof Approved;
    }
}
