package dev.laneway.benchmarks;

import com.google.common.util.concurrent.MoreExecutors;
import dev.laneway.core.internal.lane.EmbedderLanes;
import dev.laneway.core.internal.lane.LaneLimits;
import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.internal.lane.LaneScheduler;
import dev.laneway.core.lane.Lanes;
import dev.laneway.core.time.SystemTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Tasks that take their session's lane and then a global one. On both sides they run on virtual threads. */
@State(Scope.Benchmark)
public class LaneBenchmark {
    private static final int TASKS = 4000;
    private static final int SLOTS = 4;

    @Param("1000")
    public int sessions;

    private final List<String> sessionLanes = IntStream.range(0, TASKS)
            .mapToObj(index -> LaneNames.ofSession("s" + index))
            .toList();

    private final SystemTime time = new SystemTime();
    private final Lanes lanes =
            new EmbedderLanes(new LaneScheduler(new LaneLimits(Map.of(LaneNames.MAIN, SLOTS)), time), time);

    private final Map<String, Executor> executors = new ConcurrentHashMap<>();
    private final Semaphore slots = new Semaphore(SLOTS, true);

    @Benchmark
    @OperationsPerInvocation(TASKS)
    public void laneway() {
        runAll(session -> lanes.submit(List.of(session, LaneNames.MAIN), this::work));
    }

    @Benchmark
    @OperationsPerInvocation(TASKS)
    public void guava() {
        runAll(session -> CompletableFuture.supplyAsync(
                this::workInSlot,
                executors.computeIfAbsent(
                        session, key -> MoreExecutors.newSequentialExecutor(Thread::startVirtualThread))));
    }

    private boolean workInSlot() {
        slots.acquireUninterruptibly();
        try {
            return work();
        } finally {
            slots.release();
        }
    }

    /** Gives up its thread once while it holds its lanes, as any task that waits for something does. */
    @SuppressWarnings("ThreadPriorityCheck") // On a virtual thread, it is the cheapest way to leave the carrier.
    private boolean work() {
        Thread.yield();
        return true;
    }

    private void runAll(Function<String, CompletableFuture<Boolean>> submit) {
        List<CompletableFuture<Boolean>> results = IntStream.range(0, TASKS)
                .mapToObj(task -> submit.apply(sessionLanes.get(task % sessions)))
                .toList();
        results.reversed().forEach(CompletableFuture::join);
    }
}
