package dev.laneway.sdk.channel;

import java.io.IOException;
import java.time.Duration;

/**
 * A call to a platform's API that did not succeed. Operators read its message, so it must hold no token. It has
 * no cause, since a cause might.
 */
public class PlatformException extends IOException {
    /** In place of a status: no connection carried the request. */
    public static final int NOT_SENT = -1;

    /** In place of a status: the request went out, and no readable answer came back. */
    public static final int NO_ANSWER = 0;

    /** In place of a status, where the API is not HTTP: the platform will never take the request. */
    public static final int REFUSED = -2;

    /** In place of a status, where the API is not HTTP: the platform did not take the request, and may later. */
    public static final int PUT_OFF = -3;

    private static final long serialVersionUID = 1L;

    private final String message;
    private final int status;
    private final Duration retryAfter;

    /**
     * Describes the failure.
     *
     * @param platform its name as people write it
     * @param retryAfter the pause that the platform asked for, or zero
     */
    public PlatformException(String platform, int status, String description, Duration retryAfter) {
        this.message = summary(platform, status) + ": " + description;
        this.status = status;
        this.retryAfter = retryAfter;
    }

    @Override
    public final String getMessage() {
        return message;
    }

    /** The HTTP status, or one of the constants that stand in its place. */
    public final int status() {
        return status;
    }

    public final Duration retryAfter() {
        return retryAfter;
    }

    /**
     * What this means for a send. With 502 and 503, a front server says that the platform is down, so the send is put off.
     * Any other error of a server leaves open whether the message was posted.
     */
    public final SendResult asSendResult() {
        if (status == NOT_SENT || status == PUT_OFF || status == 429 || status == 502 || status == 503) {
            return new SendResult.RetryAfter(retryAfter, message);
        }
        return status == REFUSED || (status >= 400 && status < 500)
                ? new SendResult.Refused(message)
                : new SendResult.Unknown(message);
    }

    private static String summary(String platform, int status) {
        return switch (status) {
            case NOT_SENT -> "Cannot reach " + platform;
            case NO_ANSWER -> "No answer from " + platform;
            case REFUSED -> platform + " refused";
            case PUT_OFF -> platform + " asks to wait";
            default -> platform + " answered " + status;
        };
    }
}
