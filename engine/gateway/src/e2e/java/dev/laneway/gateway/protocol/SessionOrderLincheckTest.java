package dev.laneway.gateway.protocol;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.lincheck.BorrowedThreads;
import dev.laneway.core.lincheck.LincheckTest;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** A request that goes alone begins after all before it have their answers, which come from other threads. */
public final class SessionOrderLincheckTest extends LincheckTest {
    private final BorrowedThreads engine = new BorrowedThreads();
    private final SessionOrder order = new SessionOrder(work -> engine.startVirtual("a worker", work));
    private final AtomicInteger answered = new AtomicInteger();
    private int asked;
    private volatile boolean overtook;

    @Operation(nonParallelGroup = "the connection")
    public void send() {
        asked++;
        var unused = order.overlapping(
                "session",
                () -> CompletableFuture.supplyAsync(
                        answered::incrementAndGet, work -> engine.startVirtual("a commit", work)));
    }

    @Operation(nonParallelGroup = "the connection")
    public void abort() {
        int before = asked++;
        var unused = order.alone("session", () -> {
            if (answered.getAndIncrement() != before) {
                overtook = true;
            }
            return true;
        });
    }

    @Operation
    public void work() {
        engine.work();
    }

    @Validate
    public void allAreAnsweredInOrder() {
        engine.work();
        checkState(answered.get() == asked, "%s of %s requests have an answer", answered, asked);
        checkState(!overtook, "an abort missed an earlier send, or caught a later one");
    }
}
