package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.Outcome;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AwaitOutcomeTest extends Scenario {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private InboundMessage sent(InboundMessage.Builder message) {
        receive(message);
        return message.build();
    }

    private InboundMessage sent(String text) {
        return sent(direct("user", text));
    }

    private CompletableFuture<Optional<Outcome>> outcomeOf(InboundMessage message) {
        CompletableFuture<Optional<Outcome>> outcome = new CompletableFuture<>();
        time.startVirtual("A waiter", () -> {
            try {
                outcome.complete(channel.context.awaitOutcome(message, MINUTE));
            } catch (InterruptedException e) {
                outcome.completeExceptionally(e);
            }
        });
        time.settle();
        return outcome;
    }

    private static Optional<Outcome> answered(String text) {
        return Optional.of(new Outcome("answered", text));
    }

    @Test
    void aSteerAndItsLeadGetTheSameAnswerWithoutPolling() {
        start();
        var lead = outcomeOf(sent("a"));
        var steer = outcomeOf(sent("s"));
        run().absorb();
        int reads = store.calls("message");
        pass(30_000);
        assertThat(store.calls("message")).isEqualTo(reads);
        assertThat(lead).isNotDone();
        run().answer();
        assertThat(List.of(lead, steer)).allSatisfy(it -> assertThat(it).isCompletedWithValue(answered(lastReply())));
    }

    @Test
    void collectedMessagesAndThePartsOfAnAlbumGetTheAnswerOfTheirTurn() {
        queue("mode: 'collect'");
        send("a");
        var outcomes =
                Stream.of(sent("b"), sent("c")).map(this::outcomeOf).collect(Collectors.toCollection(ArrayList::new));
        drain();
        Stream.of("d", "e")
                .forEach(
                        part -> outcomes.add(outcomeOf(sent(direct("user", part).album("x")))));
        drain();
        drain();
        assertThat(outcomes)
                .map(CompletableFuture::join)
                .containsExactly(answered("re: b+c"), answered("re: b+c"), answered("re: d\ne"), answered("re: d\ne"));
    }

    @Test
    void aCommandGivesItsReplyAndAnUnknownMessageNothing() {
        start();
        assertThat(outcomeOf(sent("/status"))).isCompletedWithValue(answered(lastReply()));
        assertThat(outcomeOf(direct("user", "never sent").build())).isCompletedWithValue(Optional.empty());
    }

    @Test
    void itIsRightAfterARestartForWhatHasEndedAndWhatHasNot() {
        queue("mode: 'followup'");
        InboundMessage ended = sent("a");
        run().answer();
        InboundMessage open = sent("b");
        var cutShort = outcomeOf(open);
        restart();
        assertThat(cutShort).isCompletedWithValue(Optional.empty());
        assertThat(channel.receive(ended)).isInstanceOf(Admission.Duplicate.class);
        assertThat(outcomeOf(ended)).isCompletedWithValue(answered("re: a"));
        var resumed = outcomeOf(open);
        run().end(RunResult.answer("at last"));
        assertThat(resumed).isCompletedWithValue(answered("at last"));
    }

    @Test
    void aFailureGivesWhatTheSenderWasToldAndTheLimitNothing() {
        start();
        InboundMessage message = sent("a");
        var tooLate = outcomeOf(message);
        pass(MINUTE);
        assertThat(tooLate).isCompletedWithValue(Optional.empty());
        var failing = outcomeOf(message);
        run().end(RunResult.failed("no"));
        assertThat(failing).isCompletedWithValue(Optional.of(new Outcome("failed", lastReply())));
    }
}
