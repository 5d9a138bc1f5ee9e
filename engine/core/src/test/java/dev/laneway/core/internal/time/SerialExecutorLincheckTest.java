package dev.laneway.core.internal.time;

import dev.laneway.core.time.Threads;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Lincheck makes an instance for each interleaving that it tries. */
@Tag("e2e")
public class SerialExecutorLincheckTest {
    private final SerialExecutor executor = new SerialExecutor(new OnTheCallingThread(), "tasks");
    private final AtomicInteger submitted = new AtomicInteger();

    /** Unguarded, so two tasks at once can lose a count. */
    private int ran;

    @Test
    void everyTaskRunsOnceAndAlone() {
        new ModelCheckingOptions()
                .iterations(1)
                .invocationsPerIteration(3000)
                .actorsBefore(0)
                .actorsPerThread(2)
                .actorsAfter(0)
                .check(getClass());
    }

    @Operation
    public void execute() {
        submitted.incrementAndGet();
        executor.execute(() -> ran++);
    }

    @Validate
    public void allHaveRun() {
        if (ran != submitted.get()) {
            throw new IllegalStateException(ran + " of " + submitted + " tasks ran");
        }
    }

    /** The thread that would start a virtual one does its work, so that Lincheck schedules all there are. */
    private static final class OnTheCallingThread implements Threads {
        @Override
        public Thread startVirtual(String name, Runnable work) {
            work.run();
            return Thread.currentThread();
        }

        @Override
        public Thread startPlatform(String name, Runnable work) {
            return startVirtual(name, work);
        }
    }
}
