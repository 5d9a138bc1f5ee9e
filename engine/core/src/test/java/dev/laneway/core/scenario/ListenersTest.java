package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.event.Event;
import dev.laneway.sdk.event.Listener;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What plugins' listeners hear. */
class ListenersTest extends Scenario {
    private static final class Recorder implements Listener {
        final List<Event> heard = Collections.synchronizedList(new ArrayList<>());
        final AtomicLong lost = new AtomicLong();
        final Semaphore gate;
        volatile int heardAtClose = -1;

        Recorder(int permits) {
            gate = new Semaphore(permits);
        }

        @Override
        public void onEvent(Event event) throws InterruptedException {
            gate.acquire();
            heard.add(event);
        }

        @Override
        public void onLost(long count) {
            lost.addAndGet(count);
        }

        @Override
        public void close() {
            heardAtClose = heard.size();
        }
    }

    private final Recorder quick = new Recorder(Integer.MAX_VALUE);
    private final Recorder slow = new Recorder(0);

    @Test
    void aTurnIsHeardInOrderWithTheTimesAtWhichItHappened() {
        with(builder -> builder.listener("slow", slow));
        start();
        Instant began = Instant.ofEpochMilli(time.wallClock());
        send("hi");
        run().act(turn -> turn.toolCall("search").close());
        pass(1000);
        run().answer();
        pass(5000);
        slow.gate.release(100);
        time.settle();
        Instant ended = began.plusSeconds(1);
        Route route = Route.of("chat", "user");
        String run = Long.toString(status("hi").message().number());
        assertThat(slow.heard)
                .containsSubsequence(
                        new Event.ChannelChanged(began, "chat", new Health.Healthy()),
                        new Event.RunStarted(began, SESSION, run, "held", Duration.ZERO),
                        new Event.CallStarted(began, SESSION, run, true, "search"),
                        new Event.CallEnded(began, SESSION, run, true, "search"),
                        new Event.Replied(ended, SESSION, "m1", route, "answer", "re: hi"),
                        new Event.RunEnded(ended, SESSION, run, "answered"),
                        new Event.MessageChanged(
                                ended, SESSION, "m1", route, Sender.of("user"), "answered", true, "ANSWERED"));
    }

    @Test
    void aSlowOneLosesOnlyItsOwnOldestAndIsToldHowMany() {
        with(builder -> builder.listener("slow", slow).listener("quick", quick));
        start();
        send("hi");
        for (int half = 0; half < 2; half++) {
            run().act(turn -> IntStream.range(0, 3000)
                    .forEach(call -> turn.toolCall("t" + call).close()));
        }
        run().answer();
        assertThat(replies()).containsExactly("re: hi");
        slow.gate.release(Integer.MAX_VALUE);
        time.settle();
        assertThat(quick.lost).hasValue(0);
        assertThat(slow.heard).hasSize(1 + Listener.MAX_BEHIND).endsWith(quick.heard.getLast());
        assertThat(slow.lost).hasPositiveValue().hasValue(quick.heard.size() - slow.heard.size());
    }

    @Test
    void oneThatThrowsHearsTheRestAndDoesNotFloodTheLog() {
        AtomicInteger calls = new AtomicInteger();
        with(builder -> builder.listener("quick", quick).listener("broken", event -> {
            calls.incrementAndGet();
            throw new LinkageError("broken");
        }));
        start();
        IntStream.range(0, 30).forEach(count -> send("/status"));
        assertThat(calls).hasValue(quick.heard.size());
        assertThat(log.containing("The listener broken")).hasSizeBetween(1, 7);
    }

    @Test
    void itIsClosedAfterTheLastEvent() {
        with(builder -> builder.listener("quick", quick));
        start();
        laneway.send("s", "/status");
        laneway.close(Duration.ZERO);
        assertThat(quick.heard).hasAtLeastOneElementOfType(Event.Replied.class).hasSize(quick.heardAtClose);
    }
}
