package dev.laneway.plugins.discord;

import dev.laneway.sdk.channel.SendResult;
import java.io.IOException;
import java.time.Duration;

/** A call that did not succeed. It holds no token, and has no cause, since a cause might. */
final class RestException extends IOException {
    private static final long serialVersionUID = 1L;

    /** In place of a status: no connection carried the request. */
    static final int NOT_SENT = -1;

    /** In place of a status: the request went out, and no readable answer came back. */
    static final int NO_ANSWER = 0;

    private static final int BLOCKED_BY_NETWORK = 40_333;

    private final int status;
    private final int errorCode;
    private final Duration retryAfter;
    private final String description;

    RestException(int status, int errorCode, Duration retryAfter, String description) {
        this.status = status;
        this.errorCode = errorCode;
        this.retryAfter = retryAfter;
        this.description = description;
    }

    static RestException notTheApi() {
        return new RestException(NO_ANSWER, 0, Duration.ZERO, "what came back is not the API's JSON");
    }

    @Override
    public String getMessage() {
        return switch (status) {
            case NOT_SENT -> "Cannot reach Discord: " + description;
            case NO_ANSWER -> "No answer from Discord: " + description;
            default -> "Discord answered " + status + ": " + description;
        };
    }

    int status() {
        return status;
    }

    /** Discord's own number for the error, or zero. */
    int errorCode() {
        return errorCode;
    }

    Duration retryAfter() {
        return retryAfter;
    }

    /** Whether the channel is deleted or closed to the bot, as opposed to out of reach for now. */
    boolean isGone() {
        return (status == 400 || status == 403 || status == 404) && errorCode != 0 && errorCode != BLOCKED_BY_NETWORK;
    }

    SendResult asSendResult() {
        if (status == NOT_SENT || status == 429) {
            return new SendResult.RetryAfter(retryAfter, getMessage());
        }
        boolean refused = status >= 400 && status < 500;
        return refused ? new SendResult.Refused(getMessage()) : new SendResult.Unknown(getMessage());
    }
}
