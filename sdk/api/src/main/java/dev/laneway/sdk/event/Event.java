package dev.laneway.sdk.event;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Health;
import java.time.Duration;
import java.time.Instant;

/** Something that the engine has done. Later versions add types, so a {@code switch} needs a {@code default}. */
public interface Event {
    /** When it happened, which may be well before a listener hears of it. */
    Instant time();

    /**
     * A message was admitted, or has a new state.
     *
     * @param state such as {@code waiting}, {@code running} or {@code answered}
     * @param isOutcome whether that state is its last
     * @param reason a code such as {@code QUEUE_FULL}, or {@code NONE}
     */
    record MessageChanged(
            Instant time,
            String session,
            String messageId,
            Route route,
            Sender sender,
            String state,
            boolean isOutcome,
            String reason)
            implements Event {}

    /** A run has its lanes. One that is resumed starts again under the same id. */
    record RunStarted(Instant time, String session, String runId, String runtime, Duration waited) implements Event {}

    /** A run began to wait for a model or a tool with this name. */
    record CallStarted(Instant time, String session, String runId, boolean isTool, String name) implements Event {}

    record CallEnded(Instant time, String session, String runId, boolean isTool, String name) implements Event {}

    /** The outcome is such as {@code answered}, {@code failed} or {@code cancelled}. */
    record RunEnded(Instant time, String session, String runId, String outcome) implements Event {}

    /**
     * A reply was stored.
     *
     * @param kind {@code answer}, {@code command} or {@code notice}
     * @param messageId that of the message that it answers or concerns
     */
    record Replied(Instant time, String session, String messageId, Route route, String kind, String text)
            implements Event {}

    record ChannelChanged(Instant time, String channel, Health health) implements Event {}
}
