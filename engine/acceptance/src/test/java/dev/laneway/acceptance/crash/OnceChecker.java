package dev.laneway.acceptance.crash;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;

/** Finds what every node of a cluster could do, and only one may. Each finding begins with the name of its rule. */
final class OnceChecker {
    /** The frozen node's open poll meets the new owner's, and the node may poll once more on waking, before it learns. */
    private static final int CONFLICTS_OF_A_PAUSE = 3;

    private OnceChecker() {}

    /**
     * From one fault to the next.
     *
     * @param conflicts how often the platform got a poll while another client's was open
     */
    record Polling(String fault, boolean paused, int conflicts) {}

    /**
     * One job with a fixed interval. Times are in milliseconds since the epoch.
     *
     * @param announced the times that {@code cron.list} gave as the next
     * @param fired when each of its tasks was made, in order
     * @param answers how many different answers its chat got, or the outbox set aside
     */
    record Firings(Duration interval, SortedSet<Long> announced, List<Long> fired, long answers) {}

    static List<String> check(List<Polling> polling, Firings job) {
        List<String> findings = new ArrayList<>();
        polling.stream()
                .filter(stretch -> stretch.conflicts > (stretch.paused ? CONFLICTS_OF_A_PAUSE : 0))
                .forEach(stretch -> findings.add("connected twice: " + stretch));
        long interval = job.interval.toMillis();
        List<Long> times = List.copyOf(job.announced);
        for (int i = 1; i < times.size(); i++) {
            long from = times.get(i - 1);
            long until = times.get(i);
            List<Long> between =
                    job.fired.stream().filter(at -> from <= at && at < until).toList();
            if (between.size() > Math.max(1, (until - from) / interval)) {
                findings.add("fired twice: at " + between + ", between the due times " + from + " and " + until);
            }
        }
        // This holds where nobody could ask, too: a late firing may be followed at once by the next, but not by two.
        for (int i = 2; i < job.fired.size(); i++) {
            if (job.fired.get(i) - job.fired.get(i - 2) < interval) {
                findings.add("fired twice: at " + job.fired.subList(i - 2, i + 1));
            }
        }
        if (job.answers != job.fired.size()) {
            findings.add("%s: %d firings have %d answers"
                    .formatted(job.answers < job.fired.size() ? "lost" : "run again", job.fired.size(), job.answers));
        }
        return findings;
    }
}
