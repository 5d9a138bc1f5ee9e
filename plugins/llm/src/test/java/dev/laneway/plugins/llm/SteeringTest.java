package dev.laneway.plugins.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.TurnMessage;
import dev.laneway.testkit.FakeTurn;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class SteeringTest extends EveryDialect {
    @Test
    void steersThatWaitAtTheStartAreInTheFirstRequest() throws Exception {
        FakeTurn turn = rig.turn("a").build();
        turn.inbox().offer("b", "c");

        assertThat(rig.finish(turn.start(rig.runtime()), "abc").transcript()).containsExactly("user: a\n\nb\n\nc");
        assertThat(turn.inbox().confirmed()).hasSize(2);
    }

    @Test
    void aSlowCommitOfThoseSteersDoesNotDelayTheRequest() throws Exception {
        CountDownLatch disk = new CountDownLatch(1);
        FakeTurn turn = rig.turn("a").build();
        turn.inbox().offer("b");
        SteeringInbox slow = new SteeringInbox() {
            @Override
            public Optional<SteeringBatch> poll() throws InterruptedException {
                return turn.inbox().poll().map(batch -> new SlowBatch(batch, disk));
            }

            @Override
            public Optional<SteeringBatch> await() {
                throw new AssertionError("A runtime with its own loop polls");
            }
        };
        turn.start(started -> rig.runtime().run(started, slow));

        model.next().answer("ab");
        assertThat(turn.inbox().confirmed()).isEmpty();
        disk.countDown();

        assertThat(turn.awaitAnswer()).isEqualTo("ab");
        assertThat(turn.inbox().confirmed()).hasSize(1);
    }

    @Test
    void aPlainAnswerIsSentBeforeTheSteerIsAnswered() throws Exception {
        FakeTurn turn = rig.start("a");
        Exchange first = model.next();
        turn.inbox().offer("b");
        first.answer("one");

        Exchange second = model.next();
        assertThat(turn.sent()).containsExactly("one");
        assertThat(turn.inbox().confirmed()).hasSize(1);
        assertThat(rig.conversation.committedLog()).hasSize(3);
        assertThat(second.request().transcript()).containsExactly("user: a", "assistant: one", "user: b");
        second.answer("two");

        turn.awaitEnd();
        assertThat(turn.sent()).containsExactly("one", "two");
    }

    @Test
    void aSteerThatIsTooLongGoesBackAndTheTurnIsAnswered() throws Exception {
        FakeTurn turn = rig.set("contextTokens", 1000).start("a");
        Exchange exchange = model.next();
        turn.inbox().offer("x".repeat(10_000));
        exchange.answer("one");

        assertThat(turn.awaitAnswer()).isEqualTo("one");
        assertThat(turn.inbox().declined()).hasSize(1);
    }

    private record SlowBatch(SteeringBatch batch, CountDownLatch disk) implements SteeringBatch {
        @Override
        public List<TurnMessage> messages() {
            return batch.messages();
        }

        @Override
        public void confirm() throws InterruptedException {
            disk.await();
            batch.confirm();
        }

        @Override
        public void decline(String reason) {
            batch.decline(reason);
        }
    }
}
