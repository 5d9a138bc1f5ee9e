package dev.laneway.core.simulation;

import dev.laneway.core.internal.lane.LaneLimits;
import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.internal.lane.LaneScheduler;
import dev.laneway.core.internal.lane.Lease;
import dev.laneway.core.internal.queue.Effect;
import dev.laneway.core.internal.queue.Moment;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.SessionMachine;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.internal.queue.Transition;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.scenario.FaultyStore;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.VirtualTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One process around the state machine, on one thread: real lanes, a real store, and the order of the real shell. A
 * lease is asked for before the commit and released after it. Unlike that shell it passes on the events of revoked runs,
 * so the machine must discard them itself.
 */
final class MachineShell {
    static final long TIMEOUT_MS = 60_000;

    private static final SessionEvent GRANTED = new SessionEvent.LanesGranted(TIMEOUT_MS);

    final Map<String, SessionState> states = new LinkedHashMap<>();
    final LaneScheduler lanes;

    private final Store store;
    private final Listener listener;
    private final Map<String, Lease> leases = new HashMap<>();
    private final Set<String> inLine = new LinkedHashSet<>();

    MachineShell(Store store, int mainLimit, Listener listener) {
        this.store = store;
        this.listener = listener;
        lanes = new LaneScheduler(new LaneLimits(Map.of(LaneNames.MAIN, mainLimit)), new VirtualTime());
    }

    /** Loads a session from the store and from nothing else. */
    void restore(String key, Moment moment) {
        SessionRecord record =
                store.session(key).orElseGet(() -> new SessionRecord(key, key, 0, QueueOverride.NONE, 0));
        List<Entry> open = FaultyStore.openMessages(store).stream()
                .filter(entry -> entry.message().session().equals(key))
                .toList();
        RunRecord run = store.openRuns().stream()
                .filter(stored -> stored.session().equals(key))
                .findAny()
                .orElse(null);
        advance(key, null, SessionMachine.restore(record, open, run, moment), moment, true);
    }

    /** If the commit is to fail, the event is applied and then taken back. */
    void apply(String key, SessionEvent event, Moment moment, boolean commits) {
        advance(key, event, SessionMachine.step(states.get(key), event, moment), moment, commits);
    }

    /** The sessions that have been granted their lanes and do not know it yet. */
    List<String> granted() {
        return inLine.stream().filter(key -> leases.get(key).granted().isDone()).toList();
    }

    void announceGrant(String key, Moment moment) {
        inLine.remove(key);
        apply(key, GRANTED, moment, true);
    }

    private void advance(String key, SessionEvent event, Transition first, Moment moment, boolean commits) {
        Transition whole = first;
        Lease requested = null;
        if (first.effects().stream().anyMatch(Effect.ClaimLanes.class::isInstance)) {
            requested = lanes.request(List.of(LaneNames.ofSession(key), LaneNames.MAIN), key, null);
            if (requested.granted().isDone()) {
                whole = first.then(SessionMachine.step(first.state(), GRANTED, moment));
            }
        }
        if (!commits) {
            Optional.ofNullable(requested).ifPresent(Lease::release);
            return;
        }
        Epoch epoch = store.claim(0, "simulation");
        store.commit(epoch, epoch.lastCommit() + 1, whole.changes());
        states.put(key, whole.state());
        for (Effect effect : whole.effects()) {
            if (effect instanceof Effect.ReleaseLanes) {
                leases.remove(key).release();
                inLine.remove(key);
            } else if (effect instanceof Effect.ClaimLanes) {
                leases.put(key, requested);
                inLine.add(key);
            } else if (effect instanceof Effect.Launch) {
                inLine.remove(key);
            }
        }
        listener.committed(key, event, whole);
    }

    interface Listener {
        /** The event is null when the session was restored. */
        void committed(String key, SessionEvent event, Transition transition);
    }
}
