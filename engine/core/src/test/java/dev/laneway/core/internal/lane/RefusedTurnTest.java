package dev.laneway.core.internal.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.internal.queue.Moment;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.SessionMachine;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.internal.queue.Transition;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RefusedTurnTest {
    private static final Moment NOW = new Moment(0, 0);

    @Test
    void aSummaryWhoseLanesAreRefusedFailsInsteadOfAskingForEver() {
        Origin origin =
                new Origin(Route.of("chat", "ana"), Sender.of("ana"), TurnMessage.Role.USER, Set.of(), false, false);
        Handling handling = new Handling(Mode.FOLLOWUP, 0, List.of(LaneNames.NESTED), null);
        Entry line = new Entry(
                new Message(1, "m1", "session", origin, Content.of("hello"), handling, 0),
                MessageProgress.waiting(Via.SUMMARY, Reason.Code.QUEUE_FULL.because("folded")));
        SessionRecord session = new SessionRecord("session", "conversation", 0, QueueOverride.NONE, 0);
        SessionState claiming =
                SessionMachine.restore(session, List.of(line), null, NOW).state();

        Transition refused = SessionMachine.step(
                claiming, new SessionEvent.LanesRefused(Reason.Code.DEADLOCK.because("a deadlock")), NOW);

        assertThat(refused.statusOf(1).state()).isEqualTo(MessageState.FAILED);
        assertThat(refused.state().claimsLanes()).isFalse();
    }
}
