package dev.laneway.core.internal.session;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.api.Load;
import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.internal.queue.Moment;
import dev.laneway.core.internal.queue.Run;
import dev.laneway.core.internal.queue.SessionMachine;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.internal.run.LiveRun;
import dev.laneway.core.internal.run.RunProgress;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.session.Wait;
import dev.laneway.core.store.Store;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes snapshots of a shard's sessions, on the commit loop. It loads none of them, so it works without a commit. */
public final class SessionViews {
    private final Sessions sessions;
    private final Residents residents;
    private final Store store;

    public SessionViews(Sessions sessions) {
        this.sessions = sessions;
        residents = sessions.residents;
        store = sessions.node.store;
    }

    public Optional<SessionView> of(String key) {
        LoadedSession session = residents.find(key);
        if (session != null) {
            return Optional.of(view(session));
        }
        return sessions.shard
                .liveRuns()
                .find(key)
                .map(held -> view(sessions.node, held.state(), held.run(), null, Optional.empty()))
                .or(() -> asStored(sessions.node, key));
    }

    /** A session that has no live run, as of the last commit. Any thread may call this. */
    public static Optional<SessionView> asStored(SessionServices node, String key) {
        Moment now = new Moment(node.time.now(), node.time.wallClock());
        return Optional.ofNullable(
                        node.store.lookUp(Set.of(key), Set.of()).sessions().get(key))
                .map(stored -> SessionMachine.restore(stored.record(), stored.open(), stored.run(), now))
                .map(restored -> view(node, restored.state(), null, null, Optional.empty()));
    }

    /** The sessions that have work, longest busy first. Of those that are not loaded, it looks at the first in line. */
    public List<SessionView> busy(String keyPrefix, int limit) {
        Stream<String> unloaded = residents
                .elsewhere()
                .limit(Math.max(limit, 1000))
                .boxed()
                .flatMap(number -> store.sessionOf(number).stream());
        return Stream.of(residents.all().stream().map(LoadedSession::key), residents.called.stream(), unloaded)
                .reduce(Stream::concat)
                .orElseThrow()
                .filter(key -> key.startsWith(keyPrefix))
                .distinct()
                .flatMap(key -> of(key).stream())
                .filter(view -> !view.open().isEmpty() || residents.find(view.key()) != null)
                .limit(limit)
                .toList();
    }

    public Load load() {
        long inRuns = sessions.shard.liveRuns().messages();
        return new Load(
                (int) residents.busy(), sessions.shard.liveRuns().all().size(), residents.counts.messages() - inRuns);
    }

    private SessionView view(LoadedSession session) {
        Optional<String> missing =
                sessions.claims.awaitedRuntime(session).filter(id -> !sessions.node.runtimes.isAvailable(id));
        return view(sessions.node, session.state, session.live, session.diagnosis, missing);
    }

    private static SessionView view(
            SessionServices node,
            SessionState state,
            @Nullable LiveRun live,
            @Nullable Diagnosis diagnosis,
            Optional<String> missingRuntime) {
        Run run = state.run();
        List<Entry> entries = state.open()
                .map(entry -> run == null ? entry : run.asShown(entry))
                .toList();
        int outsideQueue = entries.size() - state.waiting().size();
        List<MessageStatus> open = IntStream.range(0, entries.size())
                .mapToObj(index -> new MessageStatus(entries.get(index), Math.max(0, index - outsideQueue + 1)))
                .toList();
        Optional<SessionView.ActiveRun> active = Optional.ofNullable(live)
                .filter(it -> requireNonNull(run).isLive())
                .map(it -> view(node, it));
        return new SessionView(
                state.record(), active, open, Optional.ofNullable(diagnosis), missingRuntime, waitOf(node, state));
    }

    private static Optional<Wait> waitOf(SessionServices node, SessionState state) {
        Run run = state.run();
        boolean isParked = run != null && run.phase() == Run.Phase.PARKED;
        if (!isParked && state.waiting().isEmpty() && state.folded().isEmpty()) {
            return Optional.empty();
        }
        if (run != null && !isParked) {
            return Optional.of(new Wait(run.isLive() ? Wait.Cause.RUN : Wait.Cause.STOPPING_RUN, ""));
        }
        Message first = state.claim();
        if (first == null) {
            return Optional.of(new Wait(Wait.Cause.QUIET_WINDOW, ""));
        }
        String runtime = node.runtimes.forMessage(first);
        if (!node.runtimes.isAvailable(runtime)) {
            return Optional.of(new Wait(Wait.Cause.MISSING_RUNTIME, runtime));
        }
        return Optional.of(
                node.outages.of(runtime).isPresent()
                        ? new Wait(Wait.Cause.OUTAGE, runtime)
                        : new Wait(
                                Wait.Cause.LANE,
                                String.join(", ", first.handling().lanes())));
    }

    private static SessionView.ActiveRun view(SessionServices node, LiveRun live) {
        return new SessionView.ActiveRun(
                live.runId(),
                live.launch().lead(),
                live.runtime(),
                live.lease().lane(),
                node.time.now() - live.startedAt(),
                live.progress().openCall().map(RunProgress.Call::description).orElse(""),
                live.text(),
                live.progress().status(),
                live.takesSteers());
    }
}
