package dev.laneway.core.internal.background;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.api.Task;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.session.SessionViews;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.store.Change;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A shard's tasks. Those that have not ended are in memory. Confined to the commit loop. */
public final class TaskStore {
    private static final Duration KEPT = Duration.ofDays(7);
    private static final int SWEEP_GROUP = 100;

    private final StoredTasks stored;
    private final SessionServices node;
    private final Predicate<String> isOwn;
    private final Map<Long, Task> open = new TreeMap<>();
    private final NavigableMap<String, Long> byAncestor = new TreeMap<>();

    /** Ended in the group of jobs that is about to be committed, so the store does not show that yet. */
    private final Map<Long, Task> justEnded = new HashMap<>();

    /** Loads the tasks whose sessions pass the test. */
    public TaskStore(StoredTasks stored, SessionServices node, Predicate<String> isOwn) {
        this.stored = stored;
        this.node = node;
        this.isOwn = isOwn;
        stored.open.all().stream()
                .filter(task -> isOwn.test(StoredTasks.kinOf(task)))
                .forEach(this::remember);
    }

    /** The open subagents whose parent, or whose chain's first parent, is in this session. Oldest first. */
    public List<Task> under(String session) {
        return byAncestor.subMap(Keys.join(session, ""), Keys.join(session, "~")).values().stream()
                .map(id -> requireNonNull(open.get(id)))
                .toList();
    }

    public Optional<Task> ofSession(String session) {
        return SessionKey.taskOf(session).flatMap(this::find);
    }

    /**
     * Removes some old tasks with their sessions, and returns whether there may be more.
     *
     * @param retention for how long history is kept, if not for good
     */
    public boolean sweep(Transaction transaction, SessionViews views, Optional<Duration> retention) {
        long cutOff = node.time.wallClock()
                - Math.min(KEPT.toMillis(), retention.orElse(KEPT).toMillis());
        // Newest first, so that a subagent goes while the task that decides its shard is still there.
        List<Task> old = stored.ended.first(SWEEP_GROUP).reversed().stream()
                .filter(task ->
                        task.endedAt() < cutOff && !open.containsKey(task.id()) && isOwn.test(StoredTasks.kinOf(task)))
                .toList();
        boolean removed = false;
        for (Task task : old) {
            Optional<SessionView> session = views.of(task.session());
            // An open subagent would otherwise fall to another shard than the one that has it.
            if ((session.isEmpty() || session.get().open().isEmpty())
                    && under(task.session()).isEmpty()) {
                session.map(view -> view.record().conversation()).ifPresent(conversation -> {
                    transaction.write(new Change.EndConversation(conversation));
                    node.endedConversations.ending(transaction, conversation, null);
                });
                transaction.write(new Change.RemoveSession(task.session()));
                transaction.write(stored.ended.remove(Documents.key(task.id())));
                removed = true;
            }
        }
        return removed;
    }

    /** Oldest first. */
    List<Task> open() {
        return List.copyOf(open.values());
    }

    Optional<Task> find(long id) {
        return Optional.ofNullable(open.getOrDefault(id, justEnded.get(id)))
                .or(() -> stored.ended.get(Documents.key(Math.max(0, id))));
    }

    void put(Transaction transaction, Task task) {
        String key = Documents.key(task.id());
        if (task.state().hasEnded()) {
            transaction.write(stored.open.remove(key));
            transaction.write(stored.ended.put(key, task));
            open.remove(task.id());
            lineageKeys(task).forEach(byAncestor::remove);
            justEnded.put(task.id(), task);
            transaction.afterCommit(() -> justEnded.remove(task.id()));
        } else {
            if (!open.containsKey(task.id())) {
                transaction.write(stored.ended.remove(key));
            }
            transaction.write(stored.open.put(key, task));
            remember(task);
        }
        transaction.afterCommit(() -> node.events.publish(new EngineEvent.TaskChanged(task.id())));
    }

    private void remember(Task task) {
        open.put(task.id(), task);
        lineageKeys(task).forEach(key -> byAncestor.put(key, task.id()));
    }

    private static Stream<String> lineageKeys(Task task) {
        Task.Parent parent = task.parent();
        return parent == null
                ? Stream.empty()
                : Stream.of(parent.session(), parent.root())
                        .map(session -> Keys.join(session, Documents.key(task.id())));
    }
}
