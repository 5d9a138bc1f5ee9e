package dev.laneway.sdk.channel;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The engine, as a channel sees it. Any thread may call these methods. Plugins do not implement this. */
public interface ChannelContext {
    /**
     * Hands over a message. Blocks while its attachments are fetched and until it is stored, never for the run. The
     * engine answers strangers, commands and refused input itself. It works from the call of {@link ChannelAdapter#start}
     * until {@link ChannelAdapter#stop} has returned.
     */
    Admission receive(InboundMessage message) throws InterruptedException;

    /**
     * As {@link #receive}, for any event. An edit or a deletion that changes no waiting message is
     * {@link Admission.Ignored}. A failed send is accepted before its reply is looked for.
     */
    Admission handle(ChannelEvent event) throws InterruptedException;

    /** The stored inbox. Only an {@link InboxChannel} may put anything there. */
    Inbox inbox();

    /**
     * Waits until a message that was received has ended, and says how. Empty if it is unknown, or is still open at the
     * limit or when the channel is about to be stopped. A message that is still in the inbox is unknown.
     */
    Optional<Outcome> awaitOutcome(InboundMessage message, Duration limit) throws InterruptedException;

    /** Values that outlast restarts, such as a cursor. */
    ChannelState state();

    /** The chat commands, for the platform's own menu. */
    List<ChatCommand> commands();

    /** Tells operators how the connection is. A channel counts as healthy once it has started. */
    void report(Health health);
}
