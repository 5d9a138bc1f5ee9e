package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.Answer;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What is still under way on a node when it loses a shard, or cannot tell whether it has. */
class LostShardTest extends NodesScenario {
    @Test
    void aPluginsToolIsNotCalledByARunThatWakesFromAPause() {
        AtomicInteger calls = new AtomicInteger();
        start(
                "{}",
                builder -> builder.tool("pay", new Tool() {
                    @Override
                    public String description() {
                        return "Pays a bill.";
                    }

                    @Override
                    public ToolResult call(ToolCall call) {
                        return ToolResult.of("Payment " + calls.incrementAndGet());
                    }
                }));
        send(a, "one");
        HeldRun frozen = onA.of("one");
        frozen.act(turn -> turn.tools().getFirst().call("{}"));
        cluster.cutOff("a");
        CountDownLatch awake = new CountDownLatch(1);
        frozen.act(turn -> {
            awake.await();
            turn.toolCall("pay").close();
            turn.tools().getFirst().call("{}");
        });

        // The run wakes ahead of the node's own timers.
        time.after(0, awake::countDown);
        time.pause(Duration.ofSeconds(30));

        assertThat(frozen.isLive()).isFalse();
        assertThat(calls).hasValue(1);
    }

    @Test
    void aThreadThatOnlyReportsARunsCallsDoesNotWaitForTheStore() {
        start();
        send(a, "one");
        store.fill();
        pass(10);

        assertThat(reportFromAnotherThread(onA.of("one").turn)).isCompletedWithValue(false);
    }

    @Test
    void aThreadThatOnlyReportsARunsCallsIsNotInterruptedOnceTheShardHasLeft() {
        start();
        send(a, "one");
        Turn turn = onA.of("one").turn;
        moveTo("b");

        assertThat(reportFromAnotherThread(turn)).isCompletedWithValue(false);
    }

    /** As the one thread does that reads an agent's updates for all its sessions. Gives whether it was interrupted. */
    private CompletableFuture<Boolean> reportFromAnotherThread(Turn turn) {
        CompletableFuture<Boolean> isInterrupted = CompletableFuture.supplyAsync(
                () -> {
                    turn.toolCall("search").close();
                    turn.modelCall("model").close();
                    return Thread.interrupted();
                },
                work -> time.startVirtual("A reader", work));
        time.settle();
        return isInterrupted;
    }

    @Test
    void anAnswerIsFoundThoughItsShardLeftWithoutLearningThatItWasStored() {
        start();
        CompletableFuture<Answer> askedThere = a.ask(message("one"));
        CompletableFuture<Answer> askedElsewhere = b.ask(message("one"));
        time.settle();
        store.failNext(Change.AddReply.class, FaultyStore.Failure.UNKNOWN_AND_STORED);
        store.failCalls("renew", 1000);
        onA.of("one").answer();

        cluster.move(SHARD, "b");
        pass(10);

        assertThat(history()).containsExactly("one", "re: one");
        assertThat(askedThere).isDone();
        assertThat(askedElsewhere.resultNow().text()).isEqualTo("re: one");
    }
}
