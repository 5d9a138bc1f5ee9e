package dev.laneway.core.internal.listener;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.run.Runtimes;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Utterance;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.event.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts the engine's events in the SDK's terms. */
final class SdkEvents {
    private SdkEvents() {}

    /** Empty for an event that listeners are not told of. Reads nothing from the store. */
    static Optional<Event> of(EngineEvent event, Instant time, Runtimes runtimes) {
        return Optional.ofNullable(
                switch (event) {
                    case EngineEvent.MessageChanged(MessageStatus status) ->
                        new Event.MessageChanged(
                                time,
                                status.message().session(),
                                status.message().id(),
                                status.message().route(),
                                status.message().sender(),
                                status.state().id(),
                                status.state().isOutcome(),
                                status.progress().why().code().name());
                    case EngineEvent.RunStarted started ->
                        new Event.RunStarted(
                                time,
                                started.session(),
                                id(started.run()),
                                runtimes.forMessage(started.lead()),
                                Duration.ofMillis(started.waitedMs()));
                    case EngineEvent.RunActivity activity -> call(activity, time);
                    case EngineEvent.RunEnded ended ->
                        new Event.RunEnded(
                                time,
                                ended.session(),
                                id(ended.run()),
                                ended.outcome().id());
                    case EngineEvent.Replied(Utterance reply) ->
                        new Event.Replied(
                                time,
                                reply.about().session(),
                                reply.about().id(),
                                reply.about().route(),
                                reply.kind().name().toLowerCase(Locale.ROOT),
                                reply.text());
                    case EngineEvent.ChannelChanged(String channel, Health health) ->
                        new Event.ChannelChanged(time, channel, health);
                    default -> null;
                });
    }

    private static @Nullable Event call(EngineEvent.RunActivity activity, Instant time) {
        String run = id(activity.run());
        return switch (activity.kind()) {
            case MODEL_STARTED -> new Event.CallStarted(time, activity.session(), run, false, activity.name());
            case MODEL_ENDED -> new Event.CallEnded(time, activity.session(), run, false, activity.name());
            case TOOL_STARTED -> new Event.CallStarted(time, activity.session(), run, true, activity.name());
            case TOOL_ENDED -> new Event.CallEnded(time, activity.session(), run, true, activity.name());
            case STATUS -> null;
        };
    }

    /** Its number, since the id of its first message is unique only within a chat. */
    private static String id(RunId run) {
        return Long.toString(run.number());
    }
}
