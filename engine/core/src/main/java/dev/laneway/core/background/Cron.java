package dev.laneway.core.background;

import dev.laneway.core.api.Task;
import dev.laneway.sdk.Route;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The cron jobs. */
public interface Cron {
    /** The configured jobs, in their order. */
    List<JobView> list();

    /** Fires a job now. Its schedule stays as it is. */
    Firing run(String id);

    /**
     * A job at one moment.
     *
     * @param running its firing that has not ended, if any
     */
    record JobView(
            String id,
            String schedule,
            String prompt,
            Optional<Route> deliverTo,
            Instant next,
            Optional<Task> running) {}

    /** What came of a request to fire a job. */
    sealed interface Firing {
        record Started(Task task) implements Firing {}

        /** A job never overlaps itself. */
        record StillRunning(Task task) implements Firing {}

        record NoSuchJob() implements Firing {}
    }
}
