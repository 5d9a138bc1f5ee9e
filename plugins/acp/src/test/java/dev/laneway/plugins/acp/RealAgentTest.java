package dev.laneway.plugins.acp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.fixture.RealAgents;
import dev.laneway.plugins.fixture.ScriptedModel;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testkit.FakeConversation;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.PluginConfigs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real {@code codex-acp}, with a scripted model. It mixes warnings of its own into its answers. */
@Tag("e2e")
class RealAgentTest {
    @TempDir
    Path state;

    private Map<String, Object> config;
    private ScriptedModel model;
    private AcpRuntime runtime;
    private final FakeConversation conversation = new FakeConversation();

    @BeforeEach
    void start() throws IOException {
        model = new ScriptedModel();
        model.configure(state.resolve("codex"), "features.goals = false\nfeatures.shell_snapshot = false");
        config = RealAgents.config("codex-acp");
        config.put("env.CODEX_HOME", state.resolve("codex").toString());
        config.put("env.INITIAL_AGENT_MODE", "read-only");
        runtime = new AcpRuntime(PluginConfigs.of("runtimes.acp", config), state);
    }

    @AfterEach
    void stop() {
        runtime.close();
        model.close();
    }

    @Test
    void streamsIsCancelledAndGoesOn() throws Exception {
        FakeTurn streaming = streaming();
        streaming.abort();
        streaming.awaitEnd();
        List<ProcessHandle> agent = RealAgents.running("node");
        FakeTurn immediate = run("hang");
        immediate.awaitUntil("the prompt", running -> !running.activities().isEmpty());
        immediate.abort();
        immediate.awaitEnd();
        assertThat(run("next").awaitAnswer()).endsWith("echo: next").doesNotContain("\n\n\n");
        assertThat(agent).isNotEmpty().allMatch(ProcessHandle::isAlive);
    }

    @Test
    void aKilledAgentFailsItsTurnAndTheNextTurnHasTheHistory() throws Exception {
        run("first").awaitAnswer();
        FakeTurn turn = streaming();
        List<ProcessHandle> helpers = RealAgents.running("codex");
        RealAgents.running("node").forEach(ProcessHandle::destroyForcibly);
        assertThat(turn.awaitResult()).isEqualTo(RunResult.failed("The agent failed: its process ended."));
        assertThat(run("next").awaitAnswer()).endsWith("echo: next").doesNotContain("first", "afresh");
        assertThat(model.history()).containsExactly("first", "hang", "next");
        assertThat(helpers)
                .isNotEmpty()
                .allMatch(process -> process.info().command().isEmpty());
    }

    @Test
    void permissionIsRefusedUnlessConfigured() throws Exception {
        assertThat(run("escalate: touch granted").awaitResult().toString()).contains("needs a permission");
        assertThat(state.resolve("workspace/granted")).doesNotExist();
        runtime.close();
        config.put("permissions", "allow");
        runtime = new AcpRuntime(PluginConfigs.of("runtimes.acp", config), state);
        run("escalate: touch granted").awaitAnswer();
        assertThat(state.resolve("workspace/granted")).exists();
    }

    @Test
    void anAdminDecidesOnLeavingTheSandboxAndTheSenderOnAServersTool() throws Exception {
        Path workspace = state.resolve("workspace");
        model.configure(state.resolve("codex"), "features.goals = false\n" + RealAgents.fileServer(workspace));
        runtime.close();
        config.put("permissions", "ask");
        runtime = new AcpRuntime(PluginConfigs.of("runtimes.acp", config), state);
        Decision yes = new Decision.Approved(Sender.of("admin"));

        FakeTurn stopped = run("escalate: touch stopped");
        stopped.awaitQuestion();
        stopped.abort();
        stopped.awaitEnd();
        FakeTurn denied = run("escalate: touch denied").decide(new Decision.Denied("A person said no."));
        assertThat(denied.awaitAnswer()).endsWith("its request was not approved. A person said no.)");
        FakeTurn command = run("escalate: touch granted").decide(yes);
        command.awaitAnswer();
        FakeTurn edit = run("run: apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: edited\n+one\n*** End Patch\nEOF")
                .decide(yes);
        edit.awaitAnswer();
        FakeTurn tool = run("call: write_file {\"path\":\"" + workspace + "/written\",\"content\":\"two\"}")
                .decide(yes);
        tool.awaitAnswer();

        assertThat(workspace.toFile().list())
                .contains("granted", "edited", "written")
                .doesNotContain("stopped", "denied");
        assertThat(Stream.of(command, edit, tool).flatMap(turn -> turn.questions().stream()))
                .extracting(Question::isForAdmin)
                .containsExactly(true, true, false);
        assertThat(command.questions().getFirst().details()).contains("touch granted");
        assertThat(edit.questions().getFirst().details()).contains("edited", "one");
        assertThat(tool.questions().getFirst().details()).contains("write_file", "two");
    }

    @Test
    void commandsDoNotSeeTheGatewaysEnvironment() throws Exception {
        assertThat(System.getenv("LANEWAY_TEST_SECRET")).isEqualTo("dummy-secret");
        assertThat(run("run: env").awaitAnswer()).contains("PATH=").doesNotContain("dummy-secret");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSessionWhoseFileIsLostOrDamagedIsReplaced(boolean isDeleted) throws Exception {
        run("first").awaitAnswer();
        runtime.close();
        for (Path stored : RealAgents.storedThreads(state.resolve("codex"))) {
            if (isDeleted) {
                Files.delete(stored);
            } else {
                Files.writeString(stored, "junk\n");
            }
        }
        runtime = new AcpRuntime(PluginConfigs.of("runtimes.acp", config), state);
        assertThat(run("second").awaitAnswer()).contains("starts afresh").endsWith("echo: second");
        assertThat(run("third").awaitAnswer()).doesNotContain("afresh");
        assertThat(model.history()).containsExactly("second", "third");
    }

    @ParameterizedTest
    @ValueSource(strings = {"status: 400", "incomplete: max_output_tokens"})
    void aProvidersErrorIsNoAnswerAndCostsNoSession(String prompt) throws Exception {
        run("first").awaitAnswer();
        assertThat(WithFakeAgent.failureOf(run(prompt))).contains("could not finish");
        assertThat(run("next").awaitAnswer()).endsWith("echo: next");
        assertThat(model.history()).startsWith("first");
    }

    @Test
    void anOutagePutsTheTurnOff() throws Exception {
        model.configure(state.resolve("codex"), """
                features.unbounded_connection_retries = false
                model_providers.scripted.request_max_retries = 0
                model_providers.scripted.stream_max_retries = 0
                """);
        run("status: 429").awaitNotNow();
        WithFakeAgent.failureOf(run("status: 500"));
        FakeTurn turn = run("status: 503");
        turn.awaitNotNow();
        turn.resumption().build().start(runtime).awaitAnswer();
        assertThat(model.history()).containsOnlyOnce("status: 503");
        model.close();
        run("hello").awaitNotNow();
    }

    @Test
    void theCheckPassesBesideALiveTurnAndLeavesNoSession() throws Exception {
        FakeTurn live = run("gate");
        live.awaitUntil("the first word", running -> running.draft().endsWith("echo: "));
        List<Path> before = RealAgents.storedThreads(state.resolve("codex"));
        assertThat(check().isPassed()).isTrue();
        assertThat(model.history()).singleElement().asString().contains("OK");
        assertThat(RealAgents.storedThreads(state.resolve("codex"))).isEqualTo(before);
        model.openGate();
        assertThat(live.awaitAnswer()).endsWith("echo: gate");
    }

    @Test
    void theCheckNamesAnUnreachableModelAndAMissingLogin() throws Exception {
        model.configure(state.resolve("codex"), """
                features.unbounded_connection_retries = false
                model_providers.scripted.request_max_retries = 0
                model_providers.scripted.stream_max_retries = 0
                """);
        model.close();
        assertThat(check().toString()).contains("Its turn failed", "model, provider and login");
        model.configure(state.resolve("codex"), "model_providers.scripted.requires_openai_auth = true");
        assertThat(check().toString()).contains("not logged in", "Log in");
    }

    private CheckResult check() throws InterruptedException {
        try (AcpRuntime doctors = new AcpRuntime(PluginConfigs.of("runtimes.acp", config), state)) {
            return doctors.checkOnline().getFirst();
        }
    }

    private FakeTurn streaming() throws InterruptedException {
        FakeTurn turn = run("hang");
        turn.awaitUntil("the first word", running -> running.draft().endsWith("echo: "));
        return turn;
    }

    private FakeTurn run(String text) {
        return FakeTurn.builder(text).conversation(conversation).build().start(runtime);
    }
}
