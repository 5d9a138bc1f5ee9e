package dev.laneway.acceptance.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Waits that are long enough for a loaded machine, and then fail. */
public final class Patience {
    public static final Duration LIMIT = Duration.ofMinutes(2);

    private Patience() {}

    public static void eventually(ThrowingRunnable assertion) {
        eventually(Duration.ofMillis(50), assertion);
    }

    /** For an assertion that is work for the program. */
    public static void eventually(Duration every, ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(every)
                .atMost(LIMIT)
                .untilAsserted(assertion);
    }

    /** A process that has ended may stay listed, with no command, until whoever adopted it collects it. */
    public static void awaitEndOf(List<ProcessHandle> processes) {
        eventually(() -> assertThat(processes)
                .isNotEmpty()
                .noneMatch(process -> process.info().command().isPresent()));
    }
}
