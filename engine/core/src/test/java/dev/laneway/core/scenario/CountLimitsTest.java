package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Limits on counts and short lengths, exactly at each and one past it. */
class CountLimitsTest extends Scenario {
    @Test
    void aMessageHas32AttributesWith4096Characters() {
        queue("mode: 'followup'");

        receive(withAttributes("most", 32));
        receive(withAttributes("too many", 33));
        receive(direct("user", "longest").attribute("a", "x".repeat(4095)));
        receive(direct("user", "too long").attribute("a", "x".repeat(4096)));
        drain();

        assertThat(turns()).containsExactly("most", "longest");
        assertThat(replies())
                .filteredOn(reply -> reply.contains("over 32 attributes, or over 4096 characters"))
                .hasSize(2);
    }

    @Test
    void aMessageHasAHundredFilesAndItsKeys1024Characters() {
        start();
        Attachment file = Attachment.of("a", "text/plain", new byte[] {'a'});

        assertThat(Stream.of(
                                Submission.to("s", "a").attachments(Collections.nCopies(100, file)),
                                Submission.to("s", "b").attachments(Collections.nCopies(101, file)),
                                Submission.to("k".repeat(1024), "c").id("i".repeat(1024)),
                                Submission.to("k".repeat(1025), "d"),
                                Submission.to("s", "e").id("i".repeat(1025)))
                        .map(message -> laneway.send(message.build()) instanceof Admitted.Stored))
                .containsExactly(true, false, true, false, false);
    }

    @ParameterizedTest
    @ValueSource(ints = {300_000, 300_001})
    void aSubagentsResultIsCutAfter300000Characters(int length) {
        start();
        send("a");
        run().act(turn -> turn.subagents().spawn("child"));
        agent.of("a").answer();

        agent.of("child").end(RunResult.answer("%".repeat(length)));

        String prompt = run().turn.prompt();
        assertThat(prompt.chars().filter(character -> character == '%').count()).isEqualTo(300_000);
        assertThat(prompt.contains("The rest is cut")).isEqualTo(length > 300_000);
    }

    @Test
    void aRunHasTwentyQuestionsOpen() {
        start();
        send("a");
        Turn turn = run().turn;
        List<Decision> decisions = new CopyOnWriteArrayList<>();

        for (int asked = 1; asked <= 21; asked++) {
            assertThat(decisions).isEmpty();
            time.startVirtual(
                    "A tool", new FutureTask<>(() -> decisions.add(turn.ask(Question.approval("May I?", "")))));
            time.settle();
        }

        assertThat(decisions).containsExactly(new Decision.Denied("The run has 20 questions open already."));
    }

    @Test
    void aChannelHas2000RequestsInHand() throws InterruptedException {
        PushingChannel pushing = new PushingChannel(time);
        channel = pushing;
        start();
        Semaphore answers = new Semaphore(0);
        pushing.hook = request -> {
            answers.acquire();
            return WebhookResponse.ok();
        };
        WebhookRequest request = WebhookRequest.builder("POST").build();

        for (int count = 0; count < 2000; count++) {
            time.startVirtual("A caller", new FutureTask<>(() -> laneway.webhook("chat", request)));
        }
        time.settle();

        assertThat(answers.getQueueLength()).isEqualTo(2000);
        assertThat(laneway.webhook("chat", request).status()).isEqualTo(503);
        answers.release(2001);
        time.settle();
        assertThat(laneway.webhook("chat", request).status()).isEqualTo(200);
    }

    @Test
    void anAgentsNameHas64Characters() {
        String config = "{ agents: { entries: { %s: { runtime: 'held' } } } }";

        assertThatThrownBy(() -> start(config.formatted("a".repeat(65)))).hasMessageContaining("up to 64");
        start(config.formatted("a".repeat(64)));
        assertThat(laneway.setup().agents()).containsKey("a".repeat(64));
    }

    private InboundMessage.Builder withAttributes(String text, int count) {
        InboundMessage.Builder message = direct("user", text);
        IntStream.range(0, count).forEach(number -> message.attribute("a" + number, ""));
        return message;
    }
}
