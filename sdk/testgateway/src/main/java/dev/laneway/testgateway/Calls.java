package dev.laneway.testgateway;

import dev.laneway.core.time.VirtualTime;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Calls into the engine that may wait for its clock, which the test's own thread must stay free to move. */
final class Calls {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private Calls() {}

    /** Returns once the call has ended or is blocked. */
    static <T> Future<T> begin(VirtualTime time, Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        time.startVirtual("test", task);
        time.settle();
        return task;
    }

    /** Waits in real time for the call to end, and then for what it has set off. */
    static <T> T result(VirtualTime time, String what, Future<T> call) {
        try {
            T result = call.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            time.settle();
            return result;
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw new AssertionError(what + " failed: " + failure.getCause(), failure.getCause());
        } catch (TimeoutException late) {
            throw new AssertionError(
                    what + " is still blocked, while the engine's clock stands still. If it is meant to block, use the"
                            + " method whose name starts with \"begin\".",
                    late);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new AssertionError(what + " was interrupted", interrupted);
        }
    }
}
