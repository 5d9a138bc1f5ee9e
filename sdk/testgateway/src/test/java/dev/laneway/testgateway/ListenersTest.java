package dev.laneway.testgateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.event.Event;
import dev.laneway.sdk.event.Listener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ListenersTest {
    private final List<Event> heard = new CopyOnWriteArrayList<>();

    @Test
    void aListenerHearsATurnInOrder() {
        try (TestGateway gateway = Plugins.echoing().listener("all", heard::add).start()) {
            gateway.send("hello");
            assertThat(heard)
                    .<Class<?>>extracting(Event::getClass)
                    .containsSubsequence(Event.RunStarted.class, Event.Replied.class, Event.RunEnded.class)
                    .endsWith(Event.MessageChanged.class);
        }
    }

    /** A stop waits in real time for a listener that blocks, so the cases wait side by side. */
    @Execution(ExecutionMode.CONCURRENT)
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "RETURNS_NULL")
    void aFaultyListenerHoldsUpNoTurnAndNoOtherListener(Misbehaviour fault) {
        AtomicInteger calls = new AtomicInteger();
        Listener faulty = new Listener() {
            @Override
            public void onEvent(Event event) {
                calls.incrementAndGet();
                fault.act();
            }

            @Override
            public void close() {
                fault.act();
            }
        };
        try (TestGateway gateway = Plugins.echoing()
                .listener("faulty", faulty)
                .listener("sound", heard::add)
                .start()) {
            gateway.send("hello");
            assertThat(gateway.replies()).containsExactly("echo hello");
            assertThat(heard).hasAtLeastOneElementOfType(Event.RunEnded.class);
            assertThat(calls).hasValue(fault.blocks() ? 1 : heard.size());
        }
    }
}
