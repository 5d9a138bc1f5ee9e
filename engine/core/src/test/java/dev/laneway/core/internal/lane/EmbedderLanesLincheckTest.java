package dev.laneway.core.internal.lane;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.lincheck.BorrowedThreads;
import dev.laneway.core.lincheck.LincheckTest;
import dev.laneway.core.lincheck.StoppedClock;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** A cancel may meet the grant of the lane. Either way the lane is given back, and the other work runs. */
public final class EmbedderLanesLincheckTest extends LincheckTest {
    private final BorrowedThreads threads = new BorrowedThreads();
    private final EmbedderLanes lanes =
            new EmbedderLanes(new LaneScheduler(new LaneLimits(Map.of()), new StoppedClock()), threads);
    private final Queue<CompletableFuture<Boolean>> results = new ConcurrentLinkedQueue<>();

    @Operation
    public void submit(boolean cancels) {
        CompletableFuture<Boolean> result = lanes.submit(List.of("own"), () -> true);
        results.add(result);
        if (cancels) {
            result.complete(false);
        }
        threads.work();
    }

    @Override
    protected int scenarios() {
        return 1;
    }

    @Validate
    public void allHasEnded() {
        checkState(results.stream().allMatch(CompletableFuture::isDone), "work is left waiting");
        checkState(lanes.view().isEmpty(), "the lane is still held");
    }
}
