package dev.laneway.plugins.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.fixture.FakeProgram.Message;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.PluginConfigs;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadChildTest extends WithFakeCodex {
    @Test
    void aMissingProgramIsNamed() throws Exception {
        runtime = new CodexRuntime(PluginConfigs.of("runtimes.codex", Map.of("command", "no-such-codex")), state);
        assertThat(failureOf(run("hello")))
                .isEqualTo("Codex could not start: the program \"no-such-codex\" was not found on the PATH.");
    }

    @Test
    void aMissingLoginIsExplainedAndTheNextTurnLooksAgain() throws Exception {
        codex.once("account/read", request -> request.answer(Map.of("requiresOpenaiAuth", true)));
        assertThat(failureOf(run("hello"))).contains("not logged in", "codex login");
        assertThat(run("again").awaitAnswer()).isEqualTo("again");
    }

    @Test
    void aChildThatDiesIsReplacedAndItsThreadResumed() throws Exception {
        FakeTurn turn = run("manual");
        Message start = codex.awaitTurn(1).opening;
        start.exit();
        assertThat(failureOf(turn)).isEqualTo("Codex failed: its process ended.");
        assertThat(turn.openActivities()).isEmpty();
        assertThat(next(turn, "again").awaitAnswer()).isEqualTo("again");
        assertThat(codex.awaitTurn(2).opening.parameter("threadId")).isEqualTo(start.parameter("threadId"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Segmentation fault", "42", "null", "{\"log\":1}"})
    void aChildThatPrintsJunkIsReplaced(String junk) throws Exception {
        codex.once("turn/start", request -> request.print(junk));
        FakeTurn turn = run("hello");
        assertThat(failureOf(turn)).isEqualTo("Codex failed: it printed something that is not its protocol.");
        assertThat(next(turn, "again").awaitAnswer()).isEqualTo("again");
    }

    @Test
    void aChildThatNeverAnswersIsGivenUp() throws Exception {
        restart(usual -> new Timing(Duration.ofMillis(200), usual.silence(), usual.stop(), usual.nanoTime()));
        codex.on("turn/start", request -> {});
        assertThat(failureOf(run("hello"))).endsWith("it stopped answering.");
    }

    @Test
    void requestsInFlightAreBounded() throws Exception {
        Consumer<Message> usual = codex.on("thread/start", request -> {});
        List<FakeTurn> turns = Stream.generate(() -> run("hello"))
                .limit(RpcClient.MAX_IN_FLIGHT + 8)
                .toList();
        Message last = codex.awaitMessage("thread/start", RpcClient.MAX_IN_FLIGHT);
        last.send(Map.of("id", 0, "method", "answered/in/order"));
        codex.awaitMessage("", 1);
        List<Message> inFlight = codex.received("thread/start");
        assertThat(inFlight).hasSize(RpcClient.MAX_IN_FLIGHT);

        codex.on("thread/start", usual);
        inFlight.forEach(usual);
        for (FakeTurn turn : turns) {
            assertThat(turn.awaitAnswer()).isEqualTo("hello");
        }
    }

    @Test
    void nothingRunsOnAThreadThatLacksTheSandbox() throws Exception {
        codex.on(
                "thread/start",
                request -> request.answer(Map.of("thread", Map.of("id", "t"), "approvalPolicy", "never")));
        assertThat(failureOf(run("hello"))).contains("did not apply Laneway's sandbox");
        assertThat(codex.received("turn/start")).isEmpty();
    }

    @Test
    void theSenderIsToldOfALostThread() throws Exception {
        FakeTurn turn = run("hello");
        turn.awaitAnswer();
        codex.forgetThreads();
        assertThat(next(turn, "again").awaitAnswer()).contains("starts afresh").endsWith("again");
    }

    @Test
    void aThreadThatIsRefusedTwiceRunningIsReplacedOnceAnotherStarts() throws Exception {
        FakeTurn turn = run("hello");
        turn.awaitAnswer();
        codex.on("thread/resume", request -> request.refuse(-32603, "something new"));
        assertThat(failureOf(next(turn, "first"))).contains("If it does so again");
        codex.once("thread/start", request -> request.refuse(-32603, "something new"));
        FakeTurn second = next(turn, "second");
        assertThat(failureOf(second)).contains("refused thread/start");
        assertThat(second.sent()).isEmpty();
        assertThat(next(turn, "third").awaitAnswer()).contains("starts afresh").endsWith("third");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Server overloaded; retry later.", "failed to read session metadata: no access (os error 13)"})
    void aThreadIsKeptThroughAFaultThatPasses(String fault) throws Exception {
        FakeTurn turn = run("hello");
        turn.awaitAnswer();
        Consumer<Message> usual = codex.on("thread/resume", request -> request.refuse(-32603, fault));
        for (int attempt = 0; attempt < 3; attempt++) {
            failureOf(next(turn, "blocked"));
        }
        codex.on("thread/resume", usual);
        assertThat(next(turn, "again").awaitAnswer()).isEqualTo("again");
        assertThat(codex.received("thread/start")).hasSize(1);
    }

    @Test
    void aThreadThatCannotBeResumedForNowIsKept() throws Exception {
        FakeTurn turn = run("hello");
        turn.awaitAnswer();
        codex.once("thread/resume", request -> request.refuse(-32600, "failed to read the rollout"));
        assertThat(failureOf(next(turn, "blocked"))).contains("refused thread/resume");
        assertThat(next(turn, "again").awaitAnswer()).isEqualTo("again");
        assertThat(codex.received("thread/start")).hasSize(1);
    }
}
