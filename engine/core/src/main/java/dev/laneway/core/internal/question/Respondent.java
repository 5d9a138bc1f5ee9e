package dev.laneway.core.internal.question;

import dev.laneway.core.message.Requester;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import java.time.Instant;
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
        @Nullable Instant sentAt) {}
