package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.api.Task;
import org.jspecify.annotations.Nullable;

/** Says which background task a session belongs to. */
record TaskName(long id, String kind, String name) {
    /** Null for any other session, also for one that a person has given a name such as {@code task:1}. */
    static @Nullable TaskName of(Laneway laneway, String session) {
        return Task.idOf(session)
                .flatMap(laneway.tasks()::find)
                .map(task -> new TaskName(task.id(), task.kind().id(), task.name()))
                .orElse(null);
    }
}
