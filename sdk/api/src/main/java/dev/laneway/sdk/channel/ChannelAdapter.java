package dev.laneway.sdk.channel;

import dev.laneway.sdk.SetupException;
import java.time.Duration;

/**
 * Connects one chat platform. It hands over what arrives and sends what it is given. Access, duplicates, commands,
 * queueing, retries and splitting are the engine's work. A channel may also implement {@link TypingChannel},
 * {@link EditingChannel} and {@link ReceiptChannel}.
 *
 * <p>{@link Receiver} runs the thread that receives, and {@link Handover} offers a message until the engine has it.
 *
 * <p>A channel is built and started only if {@code channels.<id>} is configured. Every method is called on a virtual
 * thread and may block, for up to {@link #TIME_LIMIT}; then the thread is interrupted and the plugin named in the log.
 *
 * <ul>
 *   <li><b>CHANNEL-1</b> {@link #start} returns once the channel is connected; it does not stay to receive.
 *   <li><b>CHANNEL-2</b> Each message goes to {@link ChannelContext#receive} in the order of its chat, under an id that
 *       no other message has, also after a restart, and that is the same if the platform delivers it again.
 *   <li><b>CHANNEL-3</b> A message that gets {@link Admission.TryLater} is offered again, ahead of the later ones of its
 *       chat, and is not confirmed to the platform meanwhile. If the platform cannot redeliver it, the channel keeps it.
 *       Only what {@link Handover#mayPass} allows, such as {@code /stop}, may pass messages that are held up.
 *   <li><b>CHANNEL-4</b> {@link #send} delivers to the route that a message came from, any text up to
 *       {@link #maxTextLength}.
 *   <li><b>CHANNEL-5</b> {@link #send} answers {@link SendResult.Sent} only if the platform took the text.
 *   <li><b>CHANNEL-6</b> After {@link #stop} nothing more is received. It may be called twice and without a
 *       successful start, and {@link #start} may follow it.
 * </ul>
 */
public interface ChannelAdapter {
    /** How long the engine waits for any method of a channel. */
    Duration TIME_LIMIT = Duration.ofSeconds(60);

    /**
     * Connects and begins to receive, on threads of the channel's own.
     *
     * @throws SetupException if only the operator can mend the failure. After any other exception, the engine calls
     *     {@link #stop} and tries again, with back-off.
     */
    void start(ChannelContext context) throws Exception;

    /**
     * Sends one chunk of a reply. Calls for one route come one at a time, and different routes at the same time.
     *
     * @throws Exception counts as {@link SendResult.Unknown}
     */
    SendResult send(OutboundMessage message) throws Exception;

    /** Disconnects, and ends the channel's threads. A failure is logged. */
    void stop() throws Exception;

    /** The longest Markdown text that {@link #send} takes, in UTF-16 units; at least 100. Read once after each start. */
    default int maxTextLength() {
        return 4000;
    }

    /**
     * How much of {@link #maxTextLength} this Markdown takes once the channel has formatted it, for a platform that counts
     * escapes, markup or bytes. The engine splits a reply so that each chunk fits both ways. Must not block.
     *
     * <ul>
     *   <li><b>LENGTH-1</b> {@link #send} delivers any text whose length and {@link #formattedLength} are both within
     *       {@link #maxTextLength}, whatever markup it holds.
     *   <li><b>LENGTH-2</b> {@link #formattedLength} answers for any text, also one whose markup is cut off, and gives the same
     *       answer every time.
     * </ul>
     */
    default int formattedLength(String markdown) {
        return markdown.length();
    }

    /**
     * For how long the platform ignores a second send with the same {@link OutboundMessage#idempotencyKey()}; zero if
     * it has no such key. Read once after each start.
     */
    default Duration idempotencyWindow() {
        return Duration.ZERO;
    }
}
