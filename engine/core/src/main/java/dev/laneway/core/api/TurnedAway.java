package dev.laneway.core.api;

import java.time.Instant;

/**
 * The messages of one sender in one chat that were not admitted for one cause.
 *
 * @param lastId the last one's id, as its channel or client gave it
 */
public record TurnedAway(
        String channel,
        String chat,
        String senderId,
        Cause cause,
        long count,
        Instant first,
        Instant last,
        String lastId) {
    /** The names are stored. Later versions may add causes. */
    public enum Cause {
        NOT_ALLOWED("its sender is not let in"),
        CLOSED_GROUP("its group is not in the channel's groups"),
        NO_MENTION("it did not mention the bot"),
        DUPLICATE("its id had been seen before"),
        FILTERED("a filter refused it"),
        INVALID("it was empty, unreadable or past a limit"),
        REFUSED("Laneway was full or could not store it, and asked for it again later");

        private final String words;

        Cause(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }
}
