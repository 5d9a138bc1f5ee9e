package dev.laneway.core.simulation;

import dev.laneway.core.internal.queue.Effect;
import dev.laneway.core.internal.queue.Run;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.Transition;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Requester;
import dev.laneway.sdk.queue.DropVerdict;
import dev.laneway.sdk.queue.QueuedMessage;
import java.util.stream.Collectors;

/** Events and transitions in a few words, for a trace. */
final class Wording {
    private Wording() {}

    static String of(SessionEvent event) {
        if (event instanceof SessionEvent.Arrived(Message message, Requester from, int cap, DropVerdict verdict)) {
            return "m%d arrives from %s in %s: %s, window %d, cap %d%s%s"
                    .formatted(
                            message.number(),
                            from.owner(),
                            message.route().chat(),
                            message.mode().id(),
                            message.handling().debounceMs(),
                            cap,
                            message.content().album() == null ? "" : ", album",
                            of(verdict));
        }
        return event instanceof SessionEvent.Handled ? "a command" : event.toString();
    }

    private static String of(DropVerdict verdict) {
        return switch (verdict) {
            case null -> "";
            case DropVerdict.Summarize(QueuedMessage victim) -> ", summarize m" + victim.number();
            case DropVerdict.Drop(QueuedMessage victim) -> ", drop m" + victim.number();
            case DropVerdict.Reject reject -> ", reject";
        };
    }

    static String of(Transition transition) {
        return transition.effects().stream().map(Wording::of).collect(Collectors.joining("; "));
    }

    private static String of(Effect effect) {
        return switch (effect) {
            case Effect.Deferred deferred -> "defer " + deferred.run().leadId();
            case Effect.Report(MessageStatus status) ->
                "m" + status.message().number() + " " + status.state().id() + " via "
                        + status.entry().via();
            case Effect.Launch(Run run) ->
                "launch " + run.entries().stream().map(Entry::number).toList();
            case Effect.Offer offer ->
                "offer " + offer.messages().stream().map(Message::number).toList();
            case Effect.Concluded end ->
                "run " + end.run().number() + " " + end.outcome().id();
            case Effect.Abort abort -> "abort";
            case Effect.ClaimLanes claim -> "claim lanes";
            case Effect.ReleaseLanes release -> "release lanes";
            case Effect.QueueMoved moved -> "queue moved";
        };
    }
}
