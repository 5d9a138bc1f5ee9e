package dev.laneway.core.internal.session;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.internal.run.LiveRun;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What a shard keeps through a reload because no store can hold it: the runs whose threads are at work, each with its
 * lease and with its session as of the last commit. Only the commit loop changes it, and any thread may list the runs.
 */
public final class LiveRuns {
    private final Map<String, Held> bySession = new ConcurrentHashMap<>();

    public Optional<LiveRun> in(String session) {
        return find(session).map(Held::run);
    }

    public List<LiveRun> all() {
        return bySession.values().stream().map(Held::run).toList();
    }

    /** How many messages are in runs that are at work. */
    long messages() {
        return bySession.values().stream()
                .mapToLong(held -> requireNonNull(held.state.run()).entries().size())
                .sum();
    }

    Optional<Held> find(String session) {
        return Optional.ofNullable(bySession.get(session));
    }

    /** Must follow each commit that changes the session. */
    void committed(LoadedSession session) {
        if (session.live == null) {
            bySession.remove(session.key());
        } else {
            bySession.put(session.key(), new Held(session.live, session.state));
        }
    }

    /** Ends a run without a commit, for a session or a shard that can commit nothing for it. */
    public void abandon(String session) {
        Held held = bySession.remove(session);
        if (held != null) {
            held.run.abort();
            held.run.release();
            held.run.lease().release();
        }
    }

    record Held(LiveRun run, SessionState state) {}
}
