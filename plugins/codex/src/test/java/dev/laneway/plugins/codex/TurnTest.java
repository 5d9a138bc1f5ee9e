package dev.laneway.plugins.codex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.codex.FakeCodex.LiveTurn;
import dev.laneway.plugins.fixture.FakeProgram.Message;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.TurnMessage;
import dev.laneway.testkit.FakeTurn;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TurnTest extends WithFakeCodex {
    private final AtomicLong clock = new AtomicLong();

    @Test
    void streamsTextAndActivitiesAndWithdrawsWhatARetryAbandons() throws Exception {
        FakeTurn turn = run("manual");
        LiveTurn live = codex.awaitTurn(1);
        live.say("Looking.");
        live.command("item/started");
        live.command("item/completed");
        live.preview("Cut sho");
        live.say("Found it.");
        live.tell("item/agentMessage/delta", Map.of("turnId", "an earlier turn", "delta", "stale"));
        live.end("completed");
        assertThat(turn.awaitAnswer()).isEqualTo("Looking.\n\nFound it.");
        assertThat(turn.activities()).extracting(FakeTurn.Call::name).containsExactly("fake", "shell", "fake");
    }

    @Test
    void reasoningIsInNoPreviewAndNoAnswer() throws Exception {
        FakeTurn turn = run("manual");
        LiveTurn live = codex.awaitTurn(1);
        live.tell("item/reasoning/textDelta", Map.of("delta", "private"));
        String text = "\n<think>a > private</think>\n\nUse `<think>` tags.";
        live.preview("");
        text.chars().forEach(next -> live.tell("item/agentMessage/delta", Map.of("delta", Character.toString(next))));
        turn.awaitUntil("the preview", running -> running.draft().endsWith("tags."));
        assertThat(turn.draft()).isEqualTo("Use `<think>` tags.");
        live.tell("item/completed", Map.of("item", Map.of("type", "agentMessage", "text", text)));
        live.end("completed");
        assertThat(turn.awaitAnswer()).isEqualTo("Use `<think>` tags.");
    }

    @Test
    void aThreadThatAnotherCodexStillHoldsIsWaitedFor() throws Exception {
        FakeTurn first = run("one");
        first.awaitResult();
        codex.once("thread/resume", request -> request.refuse(-32600, "thread T already has an active writer"));

        assertThat(next(first, "two").awaitResult()).isInstanceOf(RunResult.Answered.class);
        assertThat(codex.received("thread/resume")).hasSize(2);
        assertThat(codex.received("thread/start")).hasSize(1);
    }

    @Test
    void sendsImagesAndTextFiles() throws Exception {
        TurnMessage message = TurnMessage.builder("m", Sender.of("ana"), "look")
                .attachments(List.of(
                        Attachment.of("a.png", "image/png", new byte[] {1, 2, 3}),
                        Attachment.of("b.txt", "text/plain", "notes".getBytes(UTF_8))))
                .build();
        assertThat(FakeTurn.builder().message(message).build().start(runtime).awaitAnswer())
                .endsWith("notes");
        assertThat(codex.awaitTurn(1).opening.parameters().at("/input/1/url").asString())
                .isEqualTo("data:image/png;base64,AQID");
    }

    @Test
    void anEarlyAbortWaitsForTheTurnToStartAndThenEndsItsCommands() throws Exception {
        codex.on("turn/start", request -> {});
        FakeTurn turn = run("manual");
        Message start = codex.awaitMessage("turn/start", 1);
        turn.abort();
        codex.begin(start);
        turn.awaitEnd();
        codex.awaitMessage("thread/backgroundTerminals/clean", 1);
        assertThat(codex.received("turn/interrupt")).hasSize(1);
    }

    @Test
    void aChildThatIgnoresAnInterruptIsReplaced() throws Exception {
        restart(usual -> new Timing(usual.request(), usual.silence(), Duration.ofMillis(100), usual.nanoTime()));
        codex.on("turn/interrupt", request -> {});
        FakeTurn turn = run("manual");
        codex.awaitTurn(1);
        turn.abort();
        turn.awaitEnd();
        assertThat(next(turn, "again").awaitAnswer()).isEqualTo("again");
        assertThat(codex.received("initialize")).hasSize(2);
    }

    @Test
    void aTurnMayThinkQuietlyFor90SecondsAgainAndAgain() throws Exception {
        restart(this::onVirtualTime);
        FakeTurn turn = run("manual");
        LiveTurn live = codex.awaitTurn(1);
        for (int step = 1; step <= 5; step++) {
            passWithRetry(live, Duration.ofSeconds(90));
            String text = "step " + step;
            live.say(text);
            turn.awaitUntil(text, running -> running.draft().endsWith(text));
        }
        live.end("completed");
        assertThat(turn.awaitAnswer()).endsWith("step 5");
        assertThat(codex.received("turn/interrupt")).isEmpty();
    }

    @Test
    void aTurnThatOnlyRetriesIsInterruptedAfter300Seconds() throws Exception {
        restart(this::onVirtualTime);
        FakeTurn turn = run("manual");
        passWithRetry(codex.awaitTurn(1), Duration.ofMinutes(5));
        assertThat(failureOf(turn)).isEqualTo("Codex was silent for 300 s, so its turn was stopped.");
        assertThat(codex.received("turn/interrupt")).hasSize(1);
    }

    @Test
    void aFailedTurnIsExplainedWithoutCodexsOwnWords() throws Exception {
        FakeTurn turn = run("manual");
        codex.awaitTurn(1)
                .end(
                        "failed",
                        Map.of(
                                "message",
                                "401 from https://provider.invalid/?key=dummy",
                                "codexErrorInfo",
                                Map.of("httpConnectionFailed", Map.of("httpStatusCode", 401))));
        assertThat(failureOf(turn)).isEqualTo("The model's provider rejected Codex's login or key.");
    }

    @Test
    void anOutagePutsTheTurnOffAndItsMessageIsNotSentTwice() throws Exception {
        FakeTurn turn = run("manual");
        codex.awaitTurn(1).end("failed", Map.of("codexErrorInfo", "serverOverloaded"));
        assertThat(turn.awaitNotNow().reason()).isEqualTo("The model's provider is overloaded.");
        assertThat(turn.openActivities()).isEmpty();

        assertThat(turn.resumption().build().start(runtime).awaitAnswer()).doesNotContain("manual");
        assertThat(codex.received("thread/start")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"internalServerError", "usageLimitExceeded", "unauthorized", "modelNotFound"})
    void whatWaitingMayNotMendFailsAtOnce(String kind) throws Exception {
        FakeTurn turn = run("manual");
        codex.awaitTurn(1).end("failed", Map.of("codexErrorInfo", kind));
        failureOf(turn);
    }

    @Test
    void everyServerRequestIsAnsweredAndNoneIsGranted() {
        run("manual");
        Message start = codex.awaitTurn(1).opening;
        start.send(Map.of("id", 0, "method", "item/commandExecution/requestApproval", "params", Map.of()));
        start.send(Map.of("id", "x", "method", "something/new", "params", Map.of()));
        assertThat(codex.awaitMessage("", 1).json().at("/result/decision").asString())
                .isEqualTo("decline");
        JsonNode unknown = codex.awaitMessage("", 2).json();
        assertThat(unknown.path("id").asString()).isEqualTo("x");
        assertThat(unknown.at("/error/code").asInt()).isEqualTo(-32601);
    }

    private Timing onVirtualTime(Timing usual) {
        return new Timing(usual.request(), usual.silence(), usual.stop(), clock::get);
    }

    private void passWithRetry(LiveTurn live, Duration time) {
        clock.addAndGet(time.toNanos());
        live.tell("error", Map.of("willRetry", true));
    }
}
