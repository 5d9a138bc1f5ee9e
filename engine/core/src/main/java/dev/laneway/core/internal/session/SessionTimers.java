package dev.laneway.core.internal.session;

import dev.laneway.core.internal.queue.Moment;
import dev.laneway.core.time.Timekeeper;

/** After each commit, decides whether a session stays in memory and when it is next woken. */
final class SessionTimers {
    private final Sessions sessions;
    private final Timekeeper time;
    private final ShardContext shard;
    private final Residents residents;

    SessionTimers(Sessions sessions) {
        this.sessions = sessions;
        time = sessions.node.time;
        shard = sessions.shard;
        residents = sessions.residents;
    }

    /** Brings the timer, the run's hint and the session's place in memory in line with the committed state. */
    void settle(LoadedSession session) {
        String key = session.key();
        if (residents.find(key) != session) {
            return;
        }
        shard.liveRuns().committed(session);
        long wakeAt = session.state.pace().wakeAt();
        long delayMs = Math.max(0, wakeAt - time.now());
        if (session.live != null) {
            session.live.setSteersPending(session.state.hasSteers());
        }
        boolean mayUnload = session.state.run() == null && session.line == null && session.lease == null;
        if (session.state.isIdle()
                || (mayUnload
                        && session.isInReserve
                        && session.state.claimsLanes()
                        && residents.hasNoRoomFor(session))) {

            residents.remove(session);
        } else if (mayUnload
                && !session.state.claimsLanes()
                && session.state.pace().albums().isEmpty()
                && residents.hasNoRoomFor(session)) {
            // An album stays, since each load begins its quiet second anew.
            residents.sleep(session, time.after(delayMs, () -> sessions.wake(key)));
        } else if (wakeAt != session.timerAt) {
            session.timer.cancel();
            session.timerAt = wakeAt;
            session.timer = wakeAt == Moment.NEVER
                    ? Timekeeper.Timer.NONE
                    : time.after(delayMs, () -> shard.post(key, later -> sessions.tick(later, session)));
        }
    }
}
