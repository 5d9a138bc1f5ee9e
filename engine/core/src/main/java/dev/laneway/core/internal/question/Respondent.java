package dev.laneway.core.internal.question;

import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Requester;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Somebody who answers a question, and where.
 *
 * @param commandKey names the message with the answer, so that the same message gets the same reply when it comes again
 * @param sentAt when it was sent, if its channel says
 */
public record Respondent(
        String commandKey,
        Requester requester,
        Sender sender,
        String session,
        Route route,
        @Nullable Instant sentAt) {

    /** Where a question must have been shown for an answer without an id to count. */
    Set<String> places() {
        return Set.of(placeOf(session), placeOf(route));
    }

    static String placeOf(String session) {
        return Keys.join("session", session);
    }

    static String placeOf(Route route) {
        return Keys.join("chat", Keys.ofChat(route));
    }
}
