package dev.laneway.core.internal.run;

import dev.laneway.core.api.Task;
import dev.laneway.core.internal.task.TaskDocuments;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.store.Store;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

/** Finds the message in whose chat a run's questions and files belong. */
@Singleton
final class Addressee {
    private final TaskDocuments tasks;
    private final Store store;

    @Inject
    Addressee(TaskDocuments tasks, Store store) {
        this.tasks = tasks;
        this.store = store;
    }

    /** The run's own lead or, for a subagent, that of the run at the top of its chain. May read the store. */
    Message of(Message lead) {
        return SessionKey.taskOf(lead.session())
                .flatMap(tasks::find)
                .map(Task::parent)
                // A summary is not stored, but the line after which it is numbered is.
                .flatMap(parent -> store.message(Math.abs(parent.run())))
                .map(entry -> of(entry.message()))
                .orElse(lead);
    }
}
