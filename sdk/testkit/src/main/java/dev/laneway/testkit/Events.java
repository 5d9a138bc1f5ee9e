package dev.laneway.testkit;

import dev.laneway.sdk.Caller;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.event.Event;
import dev.laneway.sdk.event.Listener;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Makes what a {@link Listener} hears. The events of a turn are a second apart, from {@link #START} on. */
public final class Events {
    public static final Instant START = Instant.parse("2026-01-01T12:00:00Z");

    private Events() {}

    /** A message, and a run that calls the model {@code model}, then the tool {@code search}, and answers. */
    public static List<Event> answeredTurn(Caller caller) {
        return turn(caller, "answered", "answer", "Here it is.");
    }

    /** As {@link #answeredTurn}, but the run fails and the sender gets a notice. */
    public static List<Event> failedTurn(Caller caller) {
        return turn(caller, "failed", "notice", "The agent failed.");
    }

    /** A channel that goes through every kind of {@link Health}. */
    public static List<Event> channelChanges() {
        return Stream.of(
                        new Health.Healthy(),
                        new Health.Degraded("slow"),
                        new Health.Disconnected("no connection"),
                        new Health.Failed("the token was refused"))
                .<Event>map(health -> new Event.ChannelChanged(START, "test", health))
                .toList();
    }

    /** An event of a type that no listener knows, as a later version of the engine may send. */
    public static Event unknown() {
        return new Unknown(START);
    }

    private static List<Event> turn(Caller caller, String outcome, String replyKind, String reply) {
        String session = caller.session();
        String message = UUID.randomUUID().toString();
        String run = UUID.randomUUID().toString();
        Route route = caller.route();
        Sender sender = caller.sender();
        return List.of(
                new Event.MessageChanged(at(0), session, message, route, sender, "waiting", false, "NONE"),
                new Event.MessageChanged(at(1), session, message, route, sender, "running", false, "NONE"),
                new Event.RunStarted(at(2), session, run, "test", Duration.ofSeconds(2)),
                new Event.CallStarted(at(3), session, run, false, "model"),
                new Event.CallEnded(at(4), session, run, false, "model"),
                new Event.CallStarted(at(5), session, run, true, "search"),
                new Event.CallEnded(at(6), session, run, true, "search"),
                new Event.Replied(at(7), session, message, route, replyKind, reply),
                new Event.MessageChanged(at(8), session, message, route, sender, outcome, true, "NONE"),
                new Event.RunEnded(at(9), session, run, outcome));
    }

    private static Instant at(int second) {
        return START.plusSeconds(second);
    }

    private record Unknown(Instant time) implements Event {}
}
