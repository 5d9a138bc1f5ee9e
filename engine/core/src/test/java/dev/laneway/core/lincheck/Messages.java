package dev.laneway.core.lincheck;

import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import java.util.Set;

/** Messages for tests that need one and do not care what it says. */
public final class Messages {
    private Messages() {}

    public static Message from(String owner) {
        Origin origin = new Origin(
                Route.of("chat", owner), Sender.of(owner), TurnMessage.Role.USER, Set.of(owner), false, false);
        Handling handling = new Handling(Mode.STEER, 0, List.of(LaneNames.MAIN), null);
        return new Message(1, "id", "session", origin, Content.of("hello"), handling, 0);
    }
}
