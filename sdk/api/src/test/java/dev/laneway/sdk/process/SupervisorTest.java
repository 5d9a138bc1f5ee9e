package dev.laneway.sdk.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class SupervisorTest {
    private static final ChildCommand CAT = ChildCommand.of("cat", List.of());

    private final List<ChildProcess> started = new CopyOnWriteArrayList<>();

    @Test
    void keepsOneChildAndReplacesItOnceItHasEnded() throws Exception {
        ChildProcess second;
        try (Supervisor<ChildProcess> supervisor = new Supervisor<>("cat", CAT::start, child -> child)) {
            ChildProcess first = supervisor.connection();
            assertThat(supervisor.connection()).isSameAs(first);
            first.end();
            second = supervisor.connection();
            assertThat(first.onExit()).isDone();
            assertThat(second.isAlive()).isTrue();
        }
        assertThat(second.onExit()).isDone();
    }

    @Test
    void endsAChildWhoseHandshakeFailsAndTriesAgainOnTheNextUse() throws Exception {
        try (Supervisor<ChildProcess> supervisor = new Supervisor<>("cat", CAT::start, child -> {
            started.add(child);
            if (started.size() == 1) {
                throw new IOException("no handshake");
            }
            return child;
        })) {
            assertThatThrownBy(supervisor::connection).hasMessage("no handshake");
            assertThat(started.getFirst().onExit()).isDone();
            assertThat(supervisor.connection()).isSameAs(started.get(1));
        }
    }

    @Test
    void anInterruptedCallerLeavesTheStartToTheOthers() throws Exception {
        CountDownLatch handshake = new CountDownLatch(1);
        try (Supervisor<ChildProcess> supervisor = new Supervisor<>("cat", CAT::start, child -> {
            started.add(child);
            handshake.await();
            return child;
        })) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(supervisor::connection).isInstanceOf(InterruptedException.class);
            handshake.countDown();
            ChildProcess connected = supervisor.connection();
            assertThat(started).containsExactly(connected);
        }
    }

    @Test
    void startsNothingOnceClosed() {
        Supervisor<ChildProcess> supervisor = new Supervisor<>("cat", CAT::start, child -> child);
        supervisor.close();
        assertThatThrownBy(supervisor::connection).hasMessage("cat is shutting down");
    }

    @Test
    void backsOffUntilAChildStaysUp() {
        assertThat(Supervisor.countFailure(8, Duration.ofSeconds(59))).isEqualTo(9);
        assertThat(Supervisor.countFailure(8, Duration.ofMinutes(1))).isEqualTo(1);
    }
}
