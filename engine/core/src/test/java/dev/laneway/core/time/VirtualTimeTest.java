package dev.laneway.core.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;

class VirtualTimeTest {
    private final VirtualTime time = new VirtualTime();
    private final ReentrantLock lock = new ReentrantLock();

    @Test
    void aThreadThatWaitsForItsTurnToPrintHasNotSettled() {
        PrintStream shared = new PrintStream(new ByteArrayOutputStream() {
            @Override
            public void flush() {
                takeTurn();
            }
        });

        assertThat(settlesWhileTheLockIsHeld(shared::flush)).isFalse();
    }

    @Test
    void aThreadThatWaitsForAPluginsOwnLockHasSettled() {
        assertThat(settlesWhileTheLockIsHeld(this::takeTurn)).isTrue();
    }

    private boolean settlesWhileTheLockIsHeld(Runnable work) {
        ConditionFactory soon = await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(5));
        lock.lock();
        try {
            Thread worker = time.startVirtual("worker", work);
            soon.until(() -> lock.hasQueuedThreads() && worker.getState() == Thread.State.WAITING);
            Thread settling = Thread.ofPlatform().start(time::settle);
            // It rests only between two looks at a busy thread.
            return soon.until(
                            settling::getState,
                            state -> state == Thread.State.TIMED_WAITING || state == Thread.State.TERMINATED)
                    == Thread.State.TERMINATED;
        } finally {
            lock.unlock();
        }
    }

    @SuppressWarnings("LockNotBeforeTry") // Only the wait for the lock matters.
    private void takeTurn() {
        lock.lock();
        lock.unlock();
    }
}
