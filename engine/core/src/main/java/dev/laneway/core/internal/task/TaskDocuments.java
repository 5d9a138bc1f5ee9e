package dev.laneway.core.internal.task;

import dev.laneway.core.api.Task;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.store.Store;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Where tasks are stored, as last committed. Any thread may read them. */
@Singleton
public final class TaskDocuments {
    public final Documents<Task> open;
    public final Documents<Task> ended;

    @Inject
    TaskDocuments(Store store) {
        open = new Documents<>(store, "tasks-open", Task.class);
        ended = new Documents<>(store, "tasks-ended", Task.class);
    }

    public Optional<Task> find(long id) {
        String key = Documents.key(Math.max(0, id));
        // A commit can move it either way between two reads.
        return open.get(key).or(() -> ended.get(key)).or(() -> open.get(key));
    }
}
