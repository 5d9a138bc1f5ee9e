package dev.laneway.core.internal.extension;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.lincheck.BorrowedThreads;
import dev.laneway.core.lincheck.LincheckTest;
import dev.laneway.core.lincheck.StoppedClock;
import java.time.Duration;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** However the waits of a plugin's call overlap, its time limit has one timer afterwards. */
public final class PluginCallLincheckTest extends LincheckTest {
    private final StoppedClock time = new StoppedClock();
    private final PluginCall<Boolean> call = new PluginCall<>(time, new BorrowedThreads(), Duration.ofSeconds(1));

    public PluginCallLincheckTest() {
        call.resume();
    }

    @Operation
    public void waitForAPerson() {
        call.pause();
        call.resume();
    }

    @Validate
    public void theLimitRuns() {
        checkState(time.timers() == 1, "%s timers are set", time.timers());
    }
}
