package dev.laneway.cluster;

import java.time.Duration;

/**
 * How long a node waits for each thing. Heartbeats go once a second, both to the other nodes and to the database.
 *
 * @param pause without a heartbeat, after which a node is unreachable
 * @param settle that reachability must stay as it is before the split-brain resolver decides
 * @param silence of a node's row, after which it is removed
 * @param joining after which a node gives up one attempt to join
 * @param call for an answer, which includes the wait for a unit that moves
 */
record Timing(Duration pause, Duration settle, Duration silence, Duration joining, Duration call) {
    static final Timing STANDARD = new Timing(
            Duration.ofSeconds(6),
            Duration.ofSeconds(4),
            Duration.ofSeconds(10),
            Duration.ofSeconds(40),
            Duration.ofSeconds(10));

    /** A row that has been silent for less is taken for that of a running node. */
    Duration life() {
        return silence.dividedBy(2);
    }
}
