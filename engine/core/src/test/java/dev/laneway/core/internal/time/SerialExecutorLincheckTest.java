package dev.laneway.core.internal.time;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.lincheck.BorrowedThreads;
import dev.laneway.core.lincheck.LincheckTest;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** Every task runs once, and alone. */
public final class SerialExecutorLincheckTest extends LincheckTest {
    private final BorrowedThreads threads = new BorrowedThreads();
    private final SerialExecutor executor = new SerialExecutor(threads, "tasks");
    private final AtomicInteger submitted = new AtomicInteger();

    /** Unguarded, so two tasks at once can lose a count. */
    private int ran;

    @Operation
    public void execute() {
        submitted.incrementAndGet();
        executor.execute(() -> ran++);
        threads.work();
    }

    @Validate
    public void allHaveRun() {
        checkState(ran == submitted.get(), "%s of %s tasks ran", ran, submitted);
    }
}
