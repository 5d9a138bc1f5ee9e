package dev.laneway.sdk.channel;

import java.time.Duration;

/**
 * A channel that its platform calls, at {@code /hooks/<channel>} on the gateway's port.
 *
 * <ul>
 *   <li><b>HOOK-1</b> A request that does not prove that it is the platform's gets a status from 400 to 499, and stores
 *       nothing. The proof is checked against the raw body.
 *   <li><b>HOOK-2</b> A request gets a status from 200 to 299 only once all that it holds is stored.
 *   <li><b>HOOK-3</b> A request that comes twice makes one message.
 *   <li><b>HOOK-4</b> A request whose body cannot be read gets an answer, and the next one is served.
 * </ul>
 */
public interface WebhookChannel extends ChannelAdapter {
    /**
     * Answers one request. Called between a start and a stop, for many requests at the same time.
     *
     * @throws Exception the caller gets status 503 after an {@link java.io.IOException}, and 500 after any other
     */
    WebhookResponse handle(WebhookRequest request) throws Exception;

    /** The largest body; at most 16 MiB. A larger one gets status 413. Read once after each start. */
    default int maxBodyBytes() {
        return 1 << 20;
    }

    /**
     * How long {@link #handle} may take; at most five minutes. Then its thread is interrupted, and the caller gets status
     * 504. Read once after each start.
     */
    default Duration webhookTimeLimit() {
        return Duration.ofSeconds(10);
    }
}
