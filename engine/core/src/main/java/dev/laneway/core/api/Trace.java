package dev.laneway.core.api;

import dev.laneway.core.message.Entry;
import java.time.Instant;
import java.util.List;

/**
 * What became of a message.
 *
 * @param steps oldest first, with those of the run that took it and of that run's replies
 * @param verdict a sentence that says whether it was answered and, if not, why
 */
public record Trace(Entry entry, List<Step> steps, String verdict) {
    /**
     * One thing that happened.
     *
     * @param kind the name that the protocol uses. Later versions may add kinds.
     * @param by who cancelled the message: an owner, {@link #OPERATOR} or {@link #PLATFORM}; otherwise empty
     */
    public record Step(Instant at, String kind, String words, String by) {}

    /** A command of the program, or an embedding program. */
    public static final String OPERATOR = "operator";

    /** The chat's platform, which reported that the message was deleted. */
    public static final String PLATFORM = "platform";
}
