package dev.laneway.core.internal.background;

import dev.laneway.core.api.Task;
import dev.laneway.core.background.Cron;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.internal.session.KnownRoutes;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Placement;
import dev.laneway.core.message.SessionKey;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.runtime.TurnMessage;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fires a shard's cron jobs, on the commit loop. A job's next time is stored in the transaction that starts a firing, so a
 * crash neither loses nor doubles one, and any number of firings missed while down show as one time in the past.
 */
public final class CronJobs {
    private static final Logger LOG = LoggerFactory.getLogger(CronJobs.class);
    private static final List<String> LANES = List.of(LaneNames.CRON, LaneNames.CRON_NESTED);

    private final SessionServices node;
    private final Documents<Due> stored;
    private final TaskStore tasks;
    private final TaskRunner runner;

    public CronJobs(SessionServices node, TaskStore tasks, TaskRunner runner) {
        this.node = node;
        this.stored = new Documents<>(node.store, "cron", Due.class);
        this.tasks = tasks;
        this.runner = runner;
    }

    public Cron.JobView view(BackgroundSettings.Job job) {
        return new Cron.JobView(
                job.id(),
                job.schedule().toString(),
                job.prompt(),
                Optional.ofNullable(job.deliverTo()),
                Instant.ofEpochMilli(dueAt(job, node.time.wallClock())),
                running(job));
    }

    /** Fires the job if it is due, and returns when it is due next, in milliseconds since the epoch. */
    public long fireIfDue(Transaction transaction, BackgroundSettings.Job job) {
        return advance(transaction, job, () -> {
            if (fire(transaction, job) instanceof Cron.Firing.StillRunning) {
                LOG.info("The cron job {} is skipped, because its last firing has not ended", job.id());
            }
        });
    }

    /** As {@link #fireIfDue}, for a firing that could not be started: it is recorded as a task that has failed. */
    public long failIfDue(Transaction transaction, BackgroundSettings.Job job) {
        return advance(transaction, job, () -> {
            // While the last firing goes on, this one would have been skipped.
            if (running(job).isEmpty()) {
                tasks.put(
                        transaction,
                        TaskChanges.ended(
                                runner.create(transaction, Task.Kind.CRON, job.id(), null),
                                Task.State.FAILED,
                                node.time.wallClock(),
                                "it could not be started; the log has the cause"));
            }
        });
    }

    public Cron.Firing fire(Transaction transaction, BackgroundSettings.Job job) {
        Optional<Task> running = running(job);
        if (running.isPresent()) {
            return new Cron.Firing.StillRunning(running.get());
        }
        Route target = job.deliverTo();
        Route route = target == null
                ? Route.of("cron", job.id())
                : node.routes.like(target).map(KnownRoutes.Known::route).orElse(target);
        Task task = runner.create(transaction, Task.Kind.CRON, job.id(), null);
        runner.start(
                transaction,
                task,
                new Origin(route, Origin.ENGINE, TurnMessage.Role.ENGINE, Set.of(), false, target != null),
                job.prompt(),
                new Placement(
                        LANES,
                        job.agent().equals(SessionKey.MAIN_AGENT) ? null : Handling.runtimeOfAgent(job.agent())));
        return new Cron.Firing.Started(task);
    }

    private long advance(Transaction transaction, BackgroundSettings.Job job, Runnable firing) {
        long now = node.time.wallClock();
        long dueAt = dueAt(job, now);
        if (dueAt <= now) {
            firing.run();
            // Counted from when it was due, so that an interval does not drift by each timer's lateness.
            long following = after(job, dueAt);
            dueAt = following > now ? following : after(job, now);
        }
        Due due = new Due(job.schedule().toString(), dueAt);
        if (!stored.get(job.id()).equals(Optional.of(due))) {
            transaction.write(stored.put(job.id(), due));
        }
        return dueAt;
    }

    private long dueAt(BackgroundSettings.Job job, long now) {
        long fresh = after(job, now);
        return stored.get(job.id())
                .filter(due -> due.schedule().equals(job.schedule().toString()))
                // When the clock is set back, an interval must not stretch, and a time of day must not fire again.
                .map(due -> job.schedule() instanceof Schedule.Every ? Math.min(due.at(), fresh) : due.at())
                .orElse(fresh);
    }

    private static long after(BackgroundSettings.Job job, long instant) {
        return job.schedule().after(Instant.ofEpochMilli(instant)).orElseThrow().toEpochMilli();
    }

    /** A firing's subagents count as the firing, since their results bring it back to work. */
    private Optional<Task> running(BackgroundSettings.Job job) {
        return tasks.open().stream()
                .map(task ->
                        task.parent() == null ? task.session() : task.parent().root())
                .distinct()
                .flatMap(session -> tasks.ofSession(session).stream())
                .filter(task -> task.kind() == Task.Kind.CRON && task.name().equals(job.id()))
                .findAny();
    }

    /** @param schedule the one that the time was worked out from */
    record Due(String schedule, long at) {}
}
