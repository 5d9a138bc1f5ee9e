package dev.laneway.plugins.slack;

import dev.laneway.sdk.channel.PlatformException;
import java.time.Duration;
import java.util.Set;

/** A call that Slack answered with {@code ok: false}. Its HTTP status is 200 whatever went wrong. */
final class SlackException extends PlatformException {
    private static final long serialVersionUID = 1L;

    private final String error;

    SlackException(Json answer, Duration retryAfter) {
        super("Slack", status(answer.text("error")), describe(answer), retryAfter);
        this.error = answer.text("error");
    }

    /** Slack's name for it, such as {@code not_in_channel}. */
    String error() {
        return error;
    }

    boolean isTokenRefused() {
        return Set.of("invalid_auth", "token_revoked", "token_expired", "account_inactive")
                .contains(error);
    }

    private static int status(String error) {
        return switch (error) {
            case "ratelimited", "rate_limited", "service_unavailable", "team_added_to_org" -> PUT_OFF;
            // Slack says of these that a part of the call may have succeeded.
            case "internal_error", "fatal_error", "request_timeout" -> NO_ANSWER;
            default -> REFUSED;
        };
    }

    private static String describe(Json answer) {
        String error = answer.text("error");
        return switch (error) {
            case "not_in_channel", "channel_not_found" -> error + ". Invite the bot to the channel.";
            case "missing_scope" -> error + ". Add " + answer.text("needed") + " to the app, and install it again.";
            default -> error;
        };
    }
}
