package dev.laneway.cluster;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.cluster.Host;
import dev.laneway.core.cluster.Release;
import dev.laneway.core.lincheck.BorrowedThreads;
import dev.laneway.core.lincheck.LincheckTest;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** The host never has a unit twice, and after a close it has none, whatever takes and releases were under way. */
public final class HoldingsLincheckTest extends LincheckTest {
    private final BorrowedThreads threads = new BorrowedThreads();
    private final Holdings holdings = new Holdings(new CountingHost());
    private final AtomicInteger held = new AtomicInteger();
    private volatile boolean hadItTwice;

    public HoldingsLincheckTest() {
        holdings.open("node");
        holdings.place(Set.of("unit"));
    }

    @Operation
    public void take() {
        var unused = holdings.take("unit", "node", () -> CompletableFuture.completedFuture(null));
        threads.work();
    }

    @Operation
    public void removeAndPlaceAgain() {
        holdings.place(Set.of());
        holdings.place(Set.of("unit"));
        threads.work();
    }

    @Validate
    public void aCloseReleasesIt() {
        CompletableFuture<Void> closed = holdings.close(Release.LOST);
        threads.work();
        checkState(closed.isDone() && held.get() == 0, "the unit is still held");
        checkState(!hadItTwice, "the unit was taken before it was released");
    }

    private final class CountingHost implements Host {
        @Override
        public CompletableFuture<Void> take(String unit, String owner, Runnable giveUp) {
            if (held.incrementAndGet() > 1) {
                hadItTwice = true;
            }
            return later(() -> {});
        }

        @Override
        public CompletableFuture<Void> release(String unit, Release how) {
            return later(held::decrementAndGet);
        }

        @Override
        public CompletableFuture<byte[]> answer(String unit, byte[] request) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void membersChanged() {}

        private CompletableFuture<Void> later(Runnable step) {
            return CompletableFuture.runAsync(step, work -> threads.startVirtual("the host", work));
        }
    }
}
