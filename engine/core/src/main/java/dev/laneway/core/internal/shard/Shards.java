package dev.laneway.core.internal.shard;

import com.google.common.math.IntMath;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.api.Load;
import dev.laneway.core.api.Task;
import dev.laneway.core.api.Tasks;
import dev.laneway.core.internal.background.StoredTasks;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.session.SessionViews;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.queue.Cancellation;
import dev.laneway.core.session.Seen;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.session.Stopped;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every session and task, on whichever node its shard lives. Any thread may call these methods. */
@Singleton
public final class Shards implements Tasks {
    /** A shard that takes longer to show a session is taken to be on its way to another node. */
    private static final long VIEW_PATIENCE_MS = 3000;

    private final HeldShards held;
    private final ShardRouter router;
    private final Peers peers;
    private final NodeWork here;
    private final StoredTasks tasks;
    private final SessionServices node;
    private final Threads threads;

    @Inject
    Shards(HeldShards held, ShardRouter router, Peers peers, ShardServices services) {
        this.held = held;
        this.router = router;
        this.peers = peers;
        tasks = services.tasks();
        node = services.sessions();
        threads = services.threads();
        here = new NodeWork.Here(held);
        held.serve(ShardCalls.class, ServedShard::new);
        peers.serveNode(NodeWork.class, here);
    }

    /** Removes the tasks that are too old. Never blocks. */
    public void sweepTasks(Optional<Duration> retention) {
        // All shards look at the same oldest tasks, so one that found none of its own looks again when another has made
        // room.
        List<CompletableFuture<Boolean>> round = held.indexes()
                .mapToObj(index -> router.once(index, ShardCalls.class, calls -> calls.sweepTasks(retention)))
                .toList();
        var unused = Futures.allOf(round.stream()).thenRun(() -> {
            if (round.stream().anyMatch(CompletableFuture::join)) {
                sweepTasks(retention);
            }
        });
    }

    /** Waits until the effects of all that is stored by now have been performed, on each node that can be reached. */
    public void awaitEffects() {
        askAll(NodeWork::effects);
    }

    public Optional<Cancellation.Verdict> cancel(String session, CancelTarget target, Requester requester) {
        return change(session, calls -> calls.cancel(session, target, requester));
    }

    public Optional<Stopped> stop(String session, Requester requester, Seen seen) {
        return change(session, calls -> calls.stop(session, requester, Reason.STOPPED, seen));
    }

    public Stopped stop(String session, Requester requester) {
        return stop(session, requester, Reason.STOPPED);
    }

    public Stopped stop(String session, Requester requester, Reason reason) {
        return change(session, calls -> calls.stop(session, requester, reason, null))
                .orElseThrow();
    }

    public Optional<SessionView> session(String key) {
        return CommitLoop.await(view(key));
    }

    public List<SessionView> sessions(List<String> keyPrefixes, int offset, int limit) {
        int skipped = keyPrefixes.size() == 1 ? offset : 0;
        return keyPrefixes.stream()
                .flatMap(prefix ->
                        node.store.sessions(prefix, skipped, IntMath.saturatedAdd(offset - skipped, limit)).stream())
                .sorted(Comparator.comparingLong(SessionRecord::updatedAt).reversed())
                .skip(offset - skipped)
                .limit(limit)
                .map(record -> view(record.key()))
                .toList()
                .stream()
                .flatMap(view -> CommitLoop.await(view).stream())
                .toList();
    }

    public List<SessionView> busySessions(String keyPrefix, int limit) {
        return NodeWork.longestBusy(askAll(work -> work.busy(keyPrefix, limit)), limit);
    }

    public Load loadHere() {
        return CommitLoop.await(here.load());
    }

    public Load load() {
        return askAll(NodeWork::load).stream().reduce(Load::plus).orElseThrow();
    }

    @Override
    public List<Task> list(int limit) {
        return tasks.list(limit);
    }

    @Override
    public Optional<Task> find(long id) {
        return tasks.find(id);
    }

    @Override
    public boolean cancel(long id) {
        return find(id).map(task -> change(task.session(), calls -> calls.cancelTask(task.session(), id)))
                .orElse(false);
    }

    /** A session whose shard is between two nodes has no live run, so the store tells all about it. */
    private CompletableFuture<Optional<SessionView>> view(String key) {
        CompletableFuture<Optional<SessionView>> view =
                router.send(held.indexOf(key), ShardCalls.class, calls -> calls.view(key));
        if (!peers.isCluster()) {
            return view;
        }
        Timekeeper.Timer limit = node.time.after(
                VIEW_PATIENCE_MS,
                () -> threads.startVirtual(
                        "A stored session", () -> view.completeExceptionally(new TimeoutException())));
        return view.whenComplete((found, failure) -> limit.cancel())
                .exceptionally(unanswered -> SessionViews.asStored(node, key));
    }

    private <T> T change(String session, Function<ShardCalls, CompletableFuture<T>> call) {
        return CommitLoop.await(router.once(held.indexOf(session), ShardCalls.class, call));
    }

    /** This node's answer, and those of the others that can be reached. */
    @CanIgnoreReturnValue
    private <T> List<T> askAll(Function<NodeWork, CompletableFuture<T>> question) {
        CompletableFuture<Map<String, T>> others = peers.askOthers(NodeWork.class, question);
        T own = CommitLoop.await(question.apply(here));
        return Stream.concat(Stream.of(own), others.join().values().stream()).toList();
    }

    /** How many shards there are, on all nodes together. */
    public record Count(int value) {}
}
