package dev.laneway.core.lane;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** The lanes, for a program that embeds the engine. Its own work shares them with turns, and is not stored. */
public interface Lanes {
    /** Queues the work in a lane and returns at once. It runs on a virtual thread; cancelling the result unqueues it. */
    default <T> CompletableFuture<T> submit(String lane, Callable<T> work) {
        return submit(List.of(lane), work);
    }

    /**
     * As {@link #submit(String, Callable)}, taking several lanes in order, such as a session's and then a global one. The
     * result fails with a {@link LaneDeadlockException} if other work, taking them in another order, blocks it for good.
     */
    <T> CompletableFuture<T> submit(List<String> path, Callable<T> work);

    /**
     * Waits for a slot and runs the work on this thread. Called from a run or from other work in a lane, it is a nested
     * request.
     *
     * @throws LaneDeadlockException at once, if every holder of the lane is itself waiting for work that cannot start
     */
    <T> T call(String lane, Callable<T> work) throws Exception;

    /** Changes a limit. A raised one starts waiters at once, and a lowered one stops nothing. In a cluster, it is this node's. */
    void setLimit(String lane, int limit);

    /** Every lane but those of sessions. In a cluster, the limits and the counts are the sums over its nodes. */
    List<LaneView> view();
}
