package dev.laneway.plugins.discord;

import dev.laneway.sdk.channel.PlatformException;
import java.time.Duration;

/** A call to Discord's REST API that did not succeed. */
final class RestException extends PlatformException {
    private static final long serialVersionUID = 1L;

    private static final int BLOCKED_BY_NETWORK = 40_333;

    private final int errorCode;

    RestException(int status, int errorCode, Duration retryAfter, String description) {
        super("Discord", status, description, retryAfter);
        this.errorCode = errorCode;
    }

    /** Discord's own number for the error, or zero. */
    int errorCode() {
        return errorCode;
    }

    /** Whether the channel is deleted or closed to the bot, as opposed to out of reach for now. */
    boolean isGone() {
        return (status() == 400 || status() == 403 || status() == 404)
                && errorCode != 0
                && errorCode != BLOCKED_BY_NETWORK;
    }
}
