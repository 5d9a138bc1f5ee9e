package dev.laneway.core.internal.background;

import dev.laneway.core.api.Task;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.internal.task.TaskDocuments;
import dev.laneway.core.message.SessionKey;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The tasks of all shards, as last committed. Any thread may read them. One that has ended is kept for seven days. */
@Singleton
public final class StoredTasks {
    final Documents<Task> open;
    final Documents<Task> ended;

    private final TaskDocuments documents;

    @Inject
    StoredTasks(TaskDocuments documents) {
        this.documents = documents;
        open = documents.open;
        ended = documents.ended;
    }

    public Optional<Task> find(long id) {
        return documents.find(id);
    }

    /** Those that have not ended, then those that have, newest first in each. */
    public List<Task> list(int limit) {
        Set<Long> listed = new HashSet<>();
        return Stream.concat(open.last(limit).stream(), ended.last(limit).stream())
                .filter(task -> listed.add(task.id()))
                .limit(limit)
                .toList();
    }

    /**
     * The key that decides a session's shard. A subagent has that of the session at the top of its chain, so that they can
     * be stopped in one commit, and all firings of a cron job have the same.
     */
    public String rootOf(String session) {
        return SessionKey.taskOf(session)
                .flatMap(this::find)
                .map(task -> rootOf(kinOf(task)))
                .orElse(session);
    }

    /** A key in the same shard as the task, which can mostly be placed without a read. */
    static String kinOf(Task task) {
        return task.parent() == null ? rootOfJob(task.name()) : task.parent().root();
    }

    public static String rootOfJob(String id) {
        return "cron:" + id;
    }
}
