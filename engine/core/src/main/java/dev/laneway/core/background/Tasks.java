package dev.laneway.core.background;

import dev.laneway.core.commit.CommitLoop;
import dev.laneway.core.run.LiveRun;
import dev.laneway.core.run.RunServices;
import dev.laneway.core.session.Backlog;
import dev.laneway.core.session.SessionViews;
import dev.laneway.core.session.Sessions;
import dev.laneway.sdk.runtime.Subagents;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The background tasks: subagents, nested runs and firings of cron jobs. One that has ended is kept for seven days. */
@Singleton
public final class Tasks implements RunServices.SubagentSource {
    final TaskBook book;
    final TaskRunner runner;
    final Sessions sessions;
    final Backlog backlog;
    final CommitLoop loop;
    private final SessionViews views;
    private final PostRecorder recorder;

    @Inject
    Tasks(
            TaskBook book,
            TaskRunner runner,
            Sessions sessions,
            SessionViews views,
            Backlog backlog,
            CommitLoop loop,
            PostRecorder recorder) {
        this.book = book;
        this.runner = runner;
        this.sessions = sessions;
        this.views = views;
        this.backlog = backlog;
        this.loop = loop;
        this.recorder = recorder;
    }

    /** Those that have not ended, then those that have, newest first in each. */
    public List<Task> list(int limit) {
        return loop.read(() -> Stream.concat(book.open().reversed().stream(), book.ended(limit).stream())
                .limit(limit)
                .toList());
    }

    public Optional<Task> find(long id) {
        return loop.read(() -> book.find(id));
    }

    /** Cancels a task and its subagents. False if there is none with this id, or it has ended. */
    public boolean cancel(long id) {
        return CommitLoop.await(
                loop.call(transaction -> runner.end(transaction, id, Task.State.CANCELLED, "it was cancelled")));
    }

    @Override
    public Subagents of(LiveRun parent) {
        return new RunSubagents(parent, this);
    }

    /** Must be called before the loop starts. */
    public void load() {
        book.load();
        sessions.observe(runner);
        sessions.observe(recorder);
    }

    /** Settles what a restart did to the tasks, once their sessions are restored. */
    public void restore() {
        CommitLoop.await(loop.attempt(transaction -> {
            for (Task task : book.open()) {
                if (task.parent() != null && task.parent().awaited()) {
                    // The call that waited for it died with the process; the resumed parent asks again if it needs to.
                    runner.end(
                            transaction, task.id(), Task.State.LOST, "a restart cut the run that was waiting for it");
                } else if (book.find(task.id()).orElseThrow().state() == Task.State.RUNNING) {
                    book.put(transaction, task.in(Task.State.WAITING, 0, ""));
                }
            }
        }));
    }

    public void startSweeping() {
        book.startSweeping(session ->
                views.of(session).filter(view -> !view.open().isEmpty()).isPresent());
    }
}
