package dev.laneway.core.internal.session;

import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.internal.lane.Lease;
import dev.laneway.core.internal.queue.Moment;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.internal.run.LiveRun;
import dev.laneway.core.message.Origin;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.time.Timekeeper;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A session that is in memory, with the real things that its state stands for. Confined to the commit loop. */
final class LoadedSession {
    SessionState state;

    /** Whether the store has the session's record. */
    boolean stored;

    /** Its open messages. */
    Amount backlog = Amount.NONE;

    /** About what they take in memory. */
    long bytes;

    @Nullable
    Lease lease;

    @Nullable
    LiveRun live;

    @Nullable
    Diagnosis diagnosis;

    Timekeeper.Timer timer = Timekeeper.Timer.NONE;
    long timerAt = Moment.NEVER;

    /** Where it counts as waiting for its lanes, while it does. */
    Reserve.@Nullable Line line;

    /** Whether it has a place in the {@link Reserve}, and so asks for no lanes until it is called. */
    boolean isInReserve;

    /** Whether its next turn has left the reserve behind, or never needed it. */
    boolean isCalled;

    /** Who has been told that their messages wait for an outage. */
    Set<Origin> toldOfOutage = Set.of();

    /** What its own run's runtime last said instead of answering. */
    String deferral = "";

    LoadedSession(SessionRecord record, boolean stored) {
        this.state = SessionState.idle(record);
        this.stored = stored;
    }

    String key() {
        return state.record().key();
    }
}
