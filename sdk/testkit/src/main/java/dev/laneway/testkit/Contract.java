package dev.laneway.testkit;

import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.function.Executable;

/** What the contract suites share: their time limits, and calls that cannot hang a test. */
public abstract class Contract {
    Contract() {}

    /** How long to wait for something that a rule promises. Only a failing test waits that long. */
    protected Duration patience() {
        return Monitor.PATIENCE;
    }

    /** How long to watch for something that a rule forbids. Every passing test of such a rule waits that long. */
    protected Duration quietPeriod() {
        return Duration.ofMillis(200);
    }

    /** A word that no other text holds, and that no markup or escaping changes. */
    static String uniqueWord() {
        return "word" + UUID.randomUUID().toString().replace("-", "");
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new AssertionError(otherwise);
        }
    }

    /** Calls the plugin on a virtual thread, as the engine does, and gives up on it after the limit. */
    static <T> T call(String method, Duration limit, Callable<T> call) throws Exception {
        return result(method, limit, begin(method, call));
    }

    /** Begins a call on a virtual thread. */
    static <T> Future<T> begin(String method, Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        Thread.ofVirtual().name(method).start(task);
        return task;
    }

    /** What a call that has begun returns or throws. It is interrupted after the limit. */
    static <T> T result(String method, Duration limit, Future<T> task) throws Exception {
        try {
            return task.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException failure) {
            throw failure.getCause() instanceof Exception thrown ? thrown : failure;
        } catch (TimeoutException late) {
            task.cancel(true);
            throw new AssertionError(method + " did not return within " + limit.toMillis() + " ms", late);
        }
    }

    /** Calls a method that ends something. It always gets the full time, since tests also use it to clean up. */
    static void end(String method, AutoCloseable ending) throws Exception {
        run(method, Monitor.PATIENCE, ending::close);
    }

    /** As {@link #call}, for a method that returns nothing. */
    static void run(String method, Duration limit, Step step) throws Exception {
        call(method, limit, step.asCallable());
    }

    /** Whether the condition comes to hold. Polls, because it is about the author's own fake, which has no way to signal. */
    static boolean becomes(Duration limit, Callable<Boolean> condition) throws Exception {
        long began = System.nanoTime();
        while (!condition.call()) {
            if (System.nanoTime() - began > limit.toNanos()) {
                return false;
            }
            Thread.sleep(10);
        }
        return true;
    }

    /** The suite that an interface with further rules was added to. */
    static <T extends Contract> T suiteOf(Object test, Class<T> base) {
        require(base.isInstance(test), test.getClass().getName() + " must extend " + base.getSimpleName());
        return base.cast(test);
    }

    /** Names a text in a failure's message, without all of a long one. */
    static String describe(String text) {
        return text.length() <= 40
                ? '"' + text + '"'
                : "a text of " + text.length() + " characters that ends in \"" + text.substring(text.length() - 20)
                        + '"';
    }

    /** Passes if any of a few tries is quick enough, so that a pause of the machine is not blamed on the plugin. */
    static void requireQuick(String what, Duration limit, Executable attempt) throws Throwable {
        for (int tries = 0; tries < 5; tries++) {
            long began = System.nanoTime();
            attempt.execute();
            if (System.nanoTime() - began <= limit.toNanos()) {
                return;
            }
        }
        throw new AssertionError(what + " took over " + limit.toMillis() + " ms, five times in a row");
    }

    @FunctionalInterface
    interface Step {
        void run() throws Exception;

        default Callable<Step> asCallable() {
            return () -> {
                run();
                return this;
            };
        }
    }
}
