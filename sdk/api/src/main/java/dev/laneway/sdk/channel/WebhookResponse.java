package dev.laneway.sdk.channel;

import static java.util.Objects.requireNonNull;

/** The answer to a {@link WebhookRequest}. Its body is sent as UTF-8. */
public record WebhookResponse(int status, String mediaType, String body) {
    public WebhookResponse {
        if (status < 200 || status > 599) {
            throw new IllegalArgumentException("A webhook cannot answer with the status " + status);
        }
        requireNonNull(mediaType, "mediaType");
        requireNonNull(body, "body");
    }

    /** Status 200, with no body. */
    public static WebhookResponse ok() {
        return text(200, "");
    }

    public static WebhookResponse text(int status, String body) {
        return new WebhookResponse(status, "text/plain", body);
    }

    public static WebhookResponse json(int status, String body) {
        return new WebhookResponse(status, "application/json", body);
    }
}
