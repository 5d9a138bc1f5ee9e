package dev.laneway.plugins.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.TurnMessage;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.PluginConfigs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DemoRuntimeTest {
    private static final long AN_HOUR = 3_600_000;

    private final DemoRuntime quick = demo(0);

    @Test
    void explainsOnceHowToSetAModelAndAlwaysSaysThatItIsNone() throws Exception {
        FakeTurn first = FakeTurn.of("hello").start(quick);
        assertThat(first.awaitAnswer())
                .contains("not a model", "--model openai/NAME --base-url URL", "--model anthropic/NAME")
                .contains("`runtimes.llm` in `~/.laneway/laneway.json5`");

        assertThat(answerAfter(first)).contains("not a model").doesNotContain("--model");
    }

    @Test
    void showsEachMessageOnceWhereItCameIn() throws Exception {
        FakeTurn turn = FakeTurn.of("apples", "pears");
        turn.start(steeredAfterStep(2, turn, "plums", "figs"));

        assertThat(turn.awaitAnswer())
                .containsSubsequence(
                        "given 2 messages",
                        "> apples",
                        "> pears",
                        "Step 2",
                        "2 messages joined",
                        "> plums",
                        "> figs",
                        "Step 3")
                .containsOnlyOnce("apples")
                .containsOnlyOnce("plums");
        assertThat(turn.activities())
                .extracting(FakeTurn.Call::name)
                .containsExactly("read", "search", "compare", "write");
    }

    @Test
    void takesASteerThatArrivesDuringTheLastStep() throws Exception {
        FakeTurn turn = FakeTurn.of("apples");
        turn.start(steeredAfterStep(4, turn, "plums"));

        assertThat(turn.awaitAnswer()).containsSubsequence("Step 4", "1 message joined", "> plums", "Done.");
        assertThat(turn.inbox().confirmed()).hasSize(1);
    }

    @Test
    void quotesEveryLineWithItsSenderAndFiles() throws Exception {
        TurnMessage message = TurnMessage.builder("1", Sender.of("ana"), "look\r\n```\rDone.")
                .labelled(true)
                .attachments(List.of(Attachment.of("cat.png", "image/png", new byte[0])))
                .build();

        assertThat(FakeTurn.builder().message(message).build().start(quick).awaitAnswer())
                .contains("> look\n> ```\n> Done.\n> ````\n> Attached: cat.png (image/png)\n\n");
    }

    @Test
    void streamsBeforeAStepEndsAndStopsInTheMiddleOfIt() throws Exception {
        FakeTurn turn = FakeTurn.of("apples").start(demo(AN_HOUR));
        turn.awaitUntil("the first step", running -> !running.openActivities().isEmpty());
        assertThat(turn.draft()).contains("> apples", "Step 1 of 4");

        turn.abort();

        assertThatThrownBy(turn::awaitResult).isInstanceOf(InterruptedException.class);
        assertThat(turn.openActivities()).isEmpty();
        assertThat(answerAfter(turn))
                .as("the introduction, which may have gone unseen")
                .contains("--model");
    }

    @Test
    void refusesANegativeStep() {
        assertThatThrownBy(() -> demo(-1))
                .isInstanceOf(SetupException.class)
                .hasMessage("runtimes.demo.stepMs must be 0 or more, but it is -1");
    }

    private String answerAfter(FakeTurn earlier) throws Exception {
        return FakeTurn.builder("again")
                .conversation(earlier.conversation())
                .build()
                .start(quick)
                .awaitAnswer();
    }

    /** The demo, with the texts arriving just as the given step ends. */
    private AgentRuntime steeredAfterStep(int step, FakeTurn turn, String... texts) {
        return started -> quick.run(started, new SteeringInbox() {
            @Override
            public Optional<SteeringBatch> poll() throws InterruptedException {
                if (turn.activities().size() == step) {
                    turn.inbox().offer(texts);
                }
                return turn.inbox().poll();
            }

            @Override
            public Optional<SteeringBatch> await() throws InterruptedException {
                return turn.inbox().await();
            }
        });
    }

    private static DemoRuntime demo(long stepMs) {
        return new DemoRuntime(PluginConfigs.of("runtimes.demo", Map.of("stepMs", stepMs)));
    }
}
