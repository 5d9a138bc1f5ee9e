package dev.laneway.core.internal.shard;

import com.google.common.math.IntMath;
import dev.laneway.core.api.Load;
import dev.laneway.core.api.Task;
import dev.laneway.core.api.Tasks;
import dev.laneway.core.internal.background.StoredTasks;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.queue.Cancellations;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.queue.Cancellation;
import dev.laneway.core.session.Seen;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.session.Stopped;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.Store;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The node's shards, and which of them has a session. Any thread may call these methods. */
@Singleton
public final class Shards implements Tasks {
    private final List<Shard> all;
    private final StoredTasks tasks;
    private final Store store;
    private final List<Shard> opened = new ArrayList<>();

    @Inject
    Shards(Count count, ShardServices services) {
        tasks = services.tasks();
        store = services.sessions().store;
        all = IntStream.range(0, count.value)
                .mapToObj(index -> new Shard(index, session -> of(session).index == index, services))
                .toList();
    }

    /** Loads what the store holds. Nothing runs yet. */
    public void open() {
        for (Shard shard : all) {
            opened.add(shard);
            shard.open();
        }
    }

    public void startAll() {
        all.forEach(shard -> shard.start(Optional.empty(), Optional.empty()));
    }

    /** Lets turns run in one session and its subagents, if one is named, and in the tasks from an id on. */
    public void startOnly(Optional<String> session, long firstTask) {
        Predicate<String> chosen = key -> session.filter(key::equals).isPresent()
                || SessionKey.taskOf(key)
                        .filter(id -> id >= firstTask
                                || session.filter(tasks.rootOf(key)::equals).isPresent())
                        .isPresent();
        all.forEach(shard -> shard.start(Optional.of(chosen), session));
    }

    /** Starts the sessions that were held back and need be no longer. Never blocks. */
    public void reconsider() {
        all.forEach(shard -> shard.post(
                null, (memory, transaction) -> memory.sessions.starts().reconsider(transaction, false)));
    }

    /** Removes the tasks that are too old. Never blocks. */
    public void sweepTasks(Optional<Duration> retention) {
        all.forEach(shard -> sweepTasks(shard, retention));
    }

    public CompletableFuture<Void> drain() {
        return onEach(Shard::drain);
    }

    public CompletableFuture<Void> suspend() {
        return onEach(Shard::suspend);
    }

    public void stop() {
        opened.forEach(shard -> shard.loop.stop());
    }

    public Optional<String> trouble() {
        return all.stream().flatMap(shard -> shard.loop.trouble().stream()).findFirst();
    }

    /** Waits until the effects of all that is stored by now have been performed. */
    public void awaitEffects() {
        readEach(memory -> true).forEach(done -> {});
    }

    public Cancellation.Verdict cancel(String session, CancelTarget target, Requester requester) {
        return change(session, (memory, transaction) -> {
            SessionState state = memory.sessions.state(transaction, session);
            return state.open()
                    .filter(entry -> target.names(entry.message()))
                    .findFirst()
                    .map(entry -> Cancellations.hasChanged(state, requester, entry, target.seen())
                            ? Cancellation.Verdict.CHANGED
                            : memory.sessions.cancel(transaction, session, requester, entry.number()))
                    .orElse(Cancellation.Verdict.UNKNOWN);
        });
    }

    public Optional<Stopped> stop(String session, Requester requester, Seen seen) {
        return change(
                session,
                (memory, transaction) ->
                        Cancellations.hasChanged(memory.sessions.state(transaction, session), requester, seen)
                                ? Optional.empty()
                                : Optional.of(memory.tasks.stop(transaction, session, requester, Reason.STOPPED)));
    }

    public Stopped stop(String session, Requester requester) {
        return stop(session, requester, Reason.STOPPED);
    }

    public Stopped stop(String session, Requester requester, Reason reason) {
        return change(session, (memory, transaction) -> memory.tasks.stop(transaction, session, requester, reason));
    }

    public Optional<SessionView> session(String key) {
        return CommitLoop.await(of(key).loop.read(memory -> memory.views.of(key)));
    }

    public List<SessionView> sessions(List<String> keyPrefixes, int offset, int limit) {
        int skipped = keyPrefixes.size() == 1 ? offset : 0;
        return keyPrefixes.stream()
                .flatMap(prefix ->
                        store.sessions(prefix, skipped, IntMath.saturatedAdd(offset - skipped, limit)).stream())
                .sorted(Comparator.comparingLong(SessionRecord::updatedAt).reversed())
                .skip(offset - skipped)
                .limit(limit)
                .map(record -> of(record.key()).loop.read(memory -> memory.views.of(record.key())))
                .toList()
                .stream()
                .flatMap(view -> CommitLoop.await(view).stream())
                .toList();
    }

    public List<SessionView> busySessions(String keyPrefix, int limit) {
        return readEach(memory -> memory.views.busy(keyPrefix, limit))
                .flatMap(List::stream)
                .limit(limit)
                .toList();
    }

    public Load load() {
        return readEach(memory -> memory.views.load()).reduce(Load::plus).orElseThrow();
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
        return find(id).map(task -> change(
                        task.session(),
                        (memory, transaction) ->
                                memory.tasks.end(transaction, id, Task.State.CANCELLED, Reason.CANCELLED)))
                .orElse(false);
    }

    List<Shard> all() {
        return all;
    }

    /** For a task's session, this reads the store. */
    Shard of(String session) {
        return all.size() == 1
                ? all.getFirst()
                : all.get(Math.floorMod(tasks.rootOf(session).hashCode(), all.size()));
    }

    <T> T change(String session, BiFunction<ShardMemory, Transaction, T> job) {
        return CommitLoop.await(of(session).loop.call(Subject.of(session), job));
    }

    private <T> Stream<T> readEach(Function<ShardMemory, T> query) {
        return all.stream().map(shard -> shard.loop.read(query)).toList().stream()
                .map(CommitLoop::await);
    }

    private CompletableFuture<Void> onEach(Function<Shard, CompletableFuture<Void>> step) {
        return CompletableFuture.allOf(opened.stream().map(step).toArray(CompletableFuture<?>[]::new));
    }

    private static void sweepTasks(Shard shard, Optional<Duration> retention) {
        shard.post(null, (memory, transaction) -> {
            if (memory.taskStore.sweep(transaction, memory.views, retention)) {
                transaction.afterCommit(() -> sweepTasks(shard, retention));
            }
        });
    }

    /** How many shards the node has. */
    public record Count(int value) {}
}
