package dev.laneway.cluster;

import dev.laneway.core.cluster.Host;
import dev.laneway.postgres.Membership;
import java.util.concurrent.ScheduledExecutorService;

/**
 * What a node keeps from one identity to the next.
 *
 * @param keeper the one thread that uses the table
 */
record NodeParts(
        NodeAddress address,
        Timing timing,
        Host host,
        Holdings holdings,
        Membership table,
        Roster roster,
        ScheduledExecutorService keeper) {}
