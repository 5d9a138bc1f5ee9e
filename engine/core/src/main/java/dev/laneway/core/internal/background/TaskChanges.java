package dev.laneway.core.internal.background;

import dev.laneway.core.api.Task;

/** The steps of a task's life. */
final class TaskChanges {
    private TaskChanges() {}

    static Task started(Task task, long at) {
        return changed(task, Task.State.RUNNING, task.startedAt() == 0 ? at : task.startedAt(), 0, "");
    }

    static Task waiting(Task task) {
        return changed(task, Task.State.WAITING, task.startedAt(), 0, "");
    }

    static Task ended(Task task, Task.State state, long at, String detail) {
        return changed(task, state, task.startedAt(), at, detail);
    }

    private static Task changed(Task task, Task.State state, long startedAt, long endedAt, String detail) {
        return new Task(
                task.id(),
                task.kind(),
                task.name(),
                task.parent(),
                state,
                task.createdAt(),
                startedAt,
                endedAt,
                detail);
    }
}
