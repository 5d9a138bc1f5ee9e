package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.message.MessageState;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.runtime.CannotAnswerException;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FailureDetailTest extends Scenario {
    private static final String DETAIL = "http://models.internal:8080 answered 402: top up account 77";

    private String numberOf(String text) {
        return "message " + status(text).message().number();
    }

    @Test
    void aMemberGetsAPlainSentenceAndTheNumberUnderWhichTheLogHasTheDetail() throws InterruptedException {
        start();
        InboundMessage message = direct("user", "a").build();
        channel.receive(message);
        run().end(RunResult.failed(DETAIL));

        assertThat(lastReply()).contains(numberOf("a")).doesNotContain("models.internal", "402");
        assertThat(channel.context
                        .awaitOutcome(message, Duration.ZERO)
                        .orElseThrow()
                        .text())
                .isEqualTo(lastReply());
        assertThat(log.containing(DETAIL)).singleElement().asString().contains(numberOf("a"));
        assertThat(status("a").progress().reason()).isEqualTo(DETAIL);
    }

    @Test
    void anAdminGetsTheDetailOnlyWhereNobodyElseReads() {
        start();
        sendAs("admin", "a");
        run().end(RunResult.failed(DETAIL));
        assertThat(lastReply()).contains(DETAIL);

        sendInGroup("admin", "b");
        run().end(RunResult.failed(DETAIL));
        assertThat(lastReply()).contains(numberOf("b")).doesNotContain("models.internal");
    }

    @Test
    void aFaultThatTheSenderCanMendIsToldToAnybodyAndTheQueueGoesOn() {
        queue("mode: 'followup'");
        send("a", "b");
        run().act(turn -> {
            throw new CannotAnswerException("Send a shorter text.");
        });
        pass(1000);

        assertThat(replies()).containsExactly("Your message could not be answered: Send a shorter text.");
        assertThat(states("a", "b")).containsExactly(MessageState.FAILED, MessageState.RUNNING);
    }

    @Test
    void anOutageIsExplainedToAnAdminAlone() {
        start();
        sendAs("admin", "a");
        HeldRun admins = run();
        send("b");
        run().notNow();
        assertThat(lastReply()).contains("not available").doesNotContain(HeldRun.OVERLOADED);
        admins.notNow();
        assertThat(replies()).anyMatch(reply -> reply.contains(HeldRun.OVERLOADED));

        for (int minute = 0; minute < 17; minute++) {
            pass(Duration.ofMinutes(1));
            agent.live().forEach(HeldRun::notNow);
        }

        assertThat(channel.posted)
                .filteredOn(sent -> sent.route().chat().equals("user"))
                .hasSize(2)
                .noneMatch(sent -> sent.text().contains(HeldRun.OVERLOADED));
    }

    @Test
    void aSubagentsFailureGivesItsParentsModelNothingToRepeat() {
        start();
        send("a");
        HeldRun parent = run();
        CompletableFuture<RunResult> awaited =
                parent.call(() -> parent.turn.subagents().ask("awaited"));
        run().end(RunResult.failed(DETAIL));
        parent.act(turn -> turn.subagents().spawn("errand"));
        run().end(RunResult.failed(DETAIL));
        parent.answer();
        pass(1000);

        assertThat(awaited.join()).isInstanceOf(RunResult.Failed.class);
        assertThat(awaited.join() + run().turn.prompt())
                .contains("did not finish")
                .doesNotContain("models.internal");
        assertThat(laneway.tasks().list(9))
                .hasSize(2)
                .allMatch(task -> task.detail().equals(DETAIL));
    }
}
