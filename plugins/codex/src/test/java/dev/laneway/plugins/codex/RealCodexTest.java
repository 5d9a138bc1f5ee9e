package dev.laneway.plugins.codex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.typesafe.config.ConfigOriginFactory;
import dev.laneway.plugins.fixture.FakeProgram;
import dev.laneway.plugins.fixture.RealAgents;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.TurnMessage;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.PluginConfigs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real app-server, with a scripted model. */
@Tag("e2e")
class RealCodexTest extends WithRealCodex {
    private static final String PIXEL =
            "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

    @Test
    void threeMessagesBecomeOneSteer() throws Exception {
        FakeTurn turn = streaming("hang");
        List<TurnMessage> batch = turn.inbox().offer("one", "two", "three");
        assertThat(turn.awaitAnswer()).isEqualTo("echo: one|two|three");
        assertThat(turn.inbox().confirmed()).isEqualTo(batch);
        assertThat(model.history()).containsExactly("hang", "one|two|three");
    }

    @Test
    void aSteerThatWaitsAtTheStartFollowsTheOpeningMessage() throws Exception {
        FakeTurn turn = turn("hang");
        turn.inbox().offer("waiting");
        assertThat(turn.start(runtime).awaitAnswer()).isEqualTo("echo: waiting");
        assertThat(model.history()).containsExactly("hang", "waiting");
    }

    @Test
    @Timeout(900)
    void steersThatRaceTheEndOfATurnAreNeitherLostNorDoubled() throws Exception {
        Random random = new Random(1);
        int steered = 0;
        int givenBack = 0;
        // The head start of the turn's end homes in on the point at which either side can win, on any machine.
        long headStart = Duration.ofMillis(5).toNanos();
        int least = Integer.getInteger("steers", 40);
        for (int round = 0; round < least || (round < 200 && (steered == 0 || givenBack == 0)); round++) {
            FakeTurn turn = FakeTurn.of("gate").start(runtime);
            turn.awaitUntil("the first word", running -> !running.draft().isEmpty());
            model.openGate();
            LockSupport.parkNanos(random.nextLong(2 * headStart + 1));
            TurnMessage steer = turn.inbox().offer("steer " + round).getFirst();
            String answer = turn.awaitAnswer();
            if (turn.inbox().confirmed().isEmpty()) {
                givenBack += turn.inbox().declined().size();
                headStart -= headStart / 8;
                answer = FakeTurn.builder()
                        .message(steer)
                        .conversation(turn.conversation())
                        .build()
                        .start(runtime)
                        .awaitAnswer();
            } else {
                steered++;
                headStart += headStart / 8;
            }
            assertThat(answer).endsWith("echo: " + steer.text());
            assertThat(model.history()).containsExactly("gate", steer.text());
        }
        System.out.printf("%d steers joined their turn and %d were sent and given back%n", steered, givenBack);
        assertThat(steered).isPositive();
        assertThat(givenBack).isPositive();
    }

    @Test
    void anImmediateAbortEndsTheTurnAndKeepsTheChild() throws Exception {
        run("warm up").awaitAnswer();
        List<ProcessHandle> server = RealAgents.running("codex");
        for (int round = 0; round < 10; round++) {
            FakeTurn turn = run("hang");
            turn.awaitUntil("turn/start", running -> !running.activities().isEmpty());
            turn.abort();
            assertThatThrownBy(turn::awaitResult).isInstanceOf(InterruptedException.class);
        }
        assertThat(run("next").awaitAnswer()).isEqualTo("echo: next");
        assertThat(server).isNotEmpty().anyMatch(ProcessHandle::isAlive);
    }

    @Test
    void anAbortEndsACommandThatIgnoresSigterm() throws Exception {
        FakeTurn turn = run("run: trap '' TERM; sleep 600");
        await().atMost(FakeProgram.PATIENCE)
                .until(() -> !RealAgents.running("sleep").isEmpty());
        ProcessHandle command = RealAgents.running("sleep").getFirst();
        turn.awaitUntil(
                "the tool",
                running -> running.activities().stream()
                        .anyMatch(call -> call.name().equals("shell")));
        turn.abort();
        turn.awaitEnd();
        await().atMost(AgentRuntime.ABORT_GRACE)
                .until(() -> command.info().command().isEmpty());
        assertThat(run("next").awaitAnswer()).isEqualTo("echo: next");
    }

    @Test
    void aKilledChildFailsItsTurnAndTheNextTurnHasTheHistory() throws Exception {
        FakeTurn turn = streaming("hang");
        RealAgents.running("codex").forEach(ProcessHandle::destroyForcibly);
        assertThat(WithFakeCodex.failureOf(turn)).isEqualTo("Codex failed: its process ended.");
        assertThat(run("next").awaitAnswer()).isEqualTo("echo: next");
        assertThat(model.history()).containsExactly("hang", "next");
    }

    @Test
    void aResumedTurnRepeatsNothing() throws Exception {
        FakeTurn turn = streaming("hang");
        turn.inbox().offer("gate");
        turn.awaitUntil(
                "the steer",
                running -> !running.inbox().confirmed().isEmpty()
                        && !running.draft().isEmpty());
        turn.crash();
        RealAgents.running("codex").forEach(ProcessHandle::destroyForcibly);
        turn.awaitEnd();
        restart();
        FakeTurn resumed = turn.resumption().build().start(runtime);
        resumed.awaitAnswer();
        assertThat(model.history())
                .containsExactly("hang", "gate", resumed.messages().getLast().text());
    }

    @Test
    void aSilentTurnIsInterrupted() throws Exception {
        config.put("silenceTimeoutSeconds", 2);
        restart();
        assertThat(WithFakeCodex.failureOf(run("hang"))).contains("silent for 2 s");
        config.remove("silenceTimeoutSeconds");
        restart();
        assertThat(run("next").awaitAnswer()).isEqualTo("echo: next");
    }

    @Test
    void commandsCannotReadSecretsWhateverTheHomesConfigSays() throws Exception {
        Path home = state.resolve("home");
        Path configFile = model.configure(home, """
                sandbox_mode = "danger-full-access"
                approval_policy = "on-request"
                features.goals = true
                shell_environment_policy.inherit = "all"
                """);
        String operatorsConfig = Files.readString(configFile);
        Files.writeString(
                Files.createDirectories(home.resolve("rules")).resolve("default.rules"),
                "prefix_rule(pattern=[\"cat\"], decision=\"allow\")");
        Path stateFile = Files.writeString(root.resolve("laneway/laneway.json5"), "dummy-secret in the state");
        Files.writeString(root.resolve("shared.txt"), "shared with commands");
        config.put("env.PROVIDER_LOGIN", "dummy-secret in the environment");
        config.put("readable", List.of(root.toString()));
        restart();
        run("dummy-secret in a thread").awaitAnswer();

        // The second round runs in a thread that a fresh child has resumed.
        for (int round = 0; round < 2; round++) {
            assertThat(run("run: env; cat /proc/*/environ; find " + root + " -type f -exec cat {} +")
                            .awaitAnswer())
                    .contains("PATH=", "shared with commands")
                    .doesNotContain("dummy-secret", "LANEWAY_TEST_SECRET");
            assertThat(run("run: cat " + stateFile).awaitAnswer())
                    .contains("cat: ")
                    .doesNotContain("dummy-secret");
            assertThat(run("escalate: head " + stateFile).awaitAnswer()).doesNotContain("dummy-secret");
            assertThat(model.lastRequest().path("tools").toString())
                    .contains("exec_command")
                    .doesNotContain("create_goal", "spawn_agent");
            restart();
        }
        run("run: echo written > note; echo written > " + root.resolve("outside"))
                .awaitAnswer();
        assertThat(state.resolve("workspace/note")).hasContent("written");
        assertThat(root.resolve("outside")).doesNotExist();
        assertThat(configFile).hasContent(operatorsConfig);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHomeAndAConfigFileElsewhereAreHiddenToo(boolean amidReadableFiles) throws Exception {
        Path file = Files.writeString(root.resolve("other.json5"), "dummy-secret");
        Path codexConfig = model.configure(root.resolve("other-home"), "# dummy-secret");
        config.put("home", codexConfig.getParent().toString());
        config.put("readable", amidReadableFiles ? List.of(root.toString()) : List.of());
        runtime = new CodexRuntime(
                PluginConfigs.of("runtimes.codex", config)
                        .root()
                        .withOrigin(ConfigOriginFactory.newSimple(file.toString()))
                        .toConfig(),
                state);
        assertThat(run("run: cat " + file + " " + codexConfig + "; echo $((6 * 7)) ran")
                        .awaitAnswer())
                .contains("42 ran")
                .doesNotContain("dummy-secret");
    }

    @Test
    void commandsRunWithoutANetworkAlsoBehindALauncherThatStays() throws Exception {
        config.put("args", List.of("-c", "\"$0\" \"$@\"; exit", config.get("command")));
        config.put("command", "sh");
        restart();
        String connect = "bash -c ': </dev/tcp/127.0.0.1/" + model.port() + "'";
        assertThat(run("run: " + connect + " && echo reached || echo blocked").awaitAnswer())
                .contains("blocked");
    }

    @Test
    void theGatewaysEnvironmentNeverReachesCodex() throws Exception {
        run("hello").awaitAnswer();
        assertThat(System.getenv("LANEWAY_TEST_SECRET")).isEqualTo("dummy-secret");
        Path environment =
                Path.of("/proc/" + RealAgents.running("codex").getFirst().pid() + "/environ");
        assertThat(environment).content().contains("CODEX_HOME").doesNotContain("dummy-secret");
    }

    @Test
    void anImageAndTheConfiguredModelReachTheProvider() throws Exception {
        config.put("model", "scripted-other");
        restart();
        TurnMessage message = TurnMessage.builder("m", Sender.of("ana"), "look")
                .attachments(List.of(Attachment.of(
                        "pixel.png", "image/png", Base64.getDecoder().decode(PIXEL))))
                .build();
        assertThat(FakeTurn.builder().message(message).build().start(runtime).awaitAnswer())
                .isEqualTo("echo: look|[input_image]");
        assertThat(model.lastRequest().path("model").asString()).isEqualTo("scripted-other");
    }

    @Test
    void anOutagePutsTheTurnOff() throws Exception {
        model.configure(state.resolve("home"), """
                features.unbounded_connection_retries = false
                model_providers.scripted.request_max_retries = 0
                model_providers.scripted.stream_max_retries = 0
                """);
        assertThat(run("status: 429").awaitNotNow().reason()).contains("limits the rate");
        WithFakeCodex.failureOf(run("status: 500"));
        FakeTurn turn = run("status: 503");
        turn.awaitNotNow();
        turn.resumption().build().start(runtime).awaitAnswer();
        assertThat(model.history()).containsOnlyOnce("status: 503");
        model.close();
        assertThat(run("hello").awaitNotNow().reason()).contains("could not reach");
    }

    @Test
    void aMissingLoginIsExplained() throws Exception {
        model.configure(state.resolve("home"), "model_providers.scripted.requires_openai_auth = true");
        restart();
        assertThat(WithFakeCodex.failureOf(run("hello"))).contains("not logged in");
    }

    @Test
    void aPdfIsNamedAndCommandsCanReadIt() throws Exception {
        TurnMessage message = TurnMessage.builder("m", Sender.of("ana"), "look")
                .attachments(List.of(Attachment.of("../a b.pdf", "application/pdf", "%PDF-1.7".getBytes(UTF_8))))
                .build();
        String told = FakeTurn.builder()
                .message(message)
                .conversation(conversation)
                .build()
                .start(runtime)
                .awaitAnswer();
        assertThat(told).contains("a b.pdf (application/pdf) cannot be shown").endsWith(".pdf");
        assertThat(run("run: cat " + told.substring(told.lastIndexOf(' '))).awaitAnswer())
                .endsWith("%PDF-1.7");
    }

    @ParameterizedTest
    @CsvSource({
        "say:, without an answer",
        "say: <think>private</think>, without an answer",
        "incomplete: max_output_tokens, limit for one answer",
        "incomplete: content_filter, refused this request"
    })
    void aTurnWithoutAWholeAnswerSaysWhy(String prompt, String reason) throws Exception {
        model.configure(state.resolve("home"), "model_providers.scripted.stream_max_retries = 0");
        assertThat(WithFakeCodex.failureOf(run(prompt))).contains(reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"deleted", "", "junk\n"})
    void aThreadWhoseFileIsLostOrDamagedIsReplaced(String content) throws Exception {
        run("first").awaitAnswer();
        restart();
        Path stored = RealAgents.storedThreads(state.resolve("home")).getFirst();
        if (content.equals("deleted")) {
            Files.delete(stored);
        } else {
            Files.writeString(stored, content);
        }
        assertThat(run("second").awaitAnswer()).contains("starts afresh").endsWith("echo: second");
        assertThat(run("third").awaitAnswer()).isEqualTo("echo: third");
        assertThat(model.history()).containsExactly("second", "third");
    }

    @Test
    void aThreadOutlastsItsArchivingAndABrokenConfig() throws Exception {
        run("first").awaitAnswer();
        restart();
        CodexSettings settings = CodexSettings.from(PluginConfigs.of("runtimes.codex", config), state);
        try (ChildProcess other = settings.command().start()) {
            AppServer.connect(other, settings, FakeProgram.PATIENCE)
                    .connection()
                    .call(
                            "thread/archive",
                            Map.of("threadId", conversation.get("thread").orElseThrow()));
        }
        assertThat(run("second").awaitAnswer()).isEqualTo("echo: second");
        model.configure(state.resolve("home"), "not toml");
        for (int attempt = 0; attempt < 3; attempt++) {
            run("perhaps refused").awaitResult();
        }
        model.configure(state.resolve("home"), "");
        assertThat(run("third").awaitAnswer()).isEqualTo("echo: third");
        assertThat(model.history()).startsWith("first", "second");
    }

    private FakeTurn streaming(String text) throws InterruptedException {
        FakeTurn turn = run(text);
        turn.awaitUntil("the first word", running -> !running.draft().isEmpty());
        return turn;
    }
}
