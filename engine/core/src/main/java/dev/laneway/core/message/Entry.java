package dev.laneway.core.message;

import dev.laneway.sdk.Route;

/** A message and where it stands. */
public record Entry(Message message, MessageProgress progress) {
    public long number() {
        return message.number();
    }

    public Route route() {
        return message.origin().route();
    }

    public MessageState state() {
        return progress.state();
    }

    public Via via() {
        return progress.via();
    }

    /** Why it stands so, as an admin or as anybody else is told. */
    public Reason why(boolean toAdmin) {
        return toAdmin ? progress.why() : progress.why().plain(number(), state());
    }

    public Entry with(MessageProgress changed) {
        return new Entry(message, changed);
    }
}
