package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.awaitEndOf;
import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.fixture.RealAgents;
import dev.laneway.plugins.fixture.ScriptedModel;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A channel's own runtime: the real Codex and a real ACP agent, each on a scripted model. */
@Tag("e2e")
class RealAgentsTest extends WithPlatform<Telegram> {
    private final ScriptedModel agentsModel = new ScriptedModel();

    RealAgentsTest() throws IOException {
        super(new Telegram(new FakeTelegram()));
    }

    @AfterEach
    void theDefaultRuntimeWasNotAsked() {
        agentsModel.close();
        assertThat(model.requests()).isEmpty();
    }

    @Test
    void codexTakesASteerIntoItsLiveTurn() throws Exception {
        agentsModel.configure(program.home().resolve("data/codex/home"), "");
        start("codex", "codex", "hang");

        platform.say("and this");

        eventually(() -> assertThat(platform.texts()).endsWith("echo: and this"));
        assertEndedVia("steer");
        assertThat(agentsModel.history()).containsExactly("hang", "and this");
        assertAKillLeavesNoChild();
    }

    @Test
    void anAcpAgentTakesASteerAsItsNextTurn() throws Exception {
        Path codexHome = program.home().resolve("data/acp/login");
        agentsModel.configure(codexHome, "features.goals = false\nfeatures.shell_snapshot = false");
        program.set("runtimes.acp.env.CODEX_HOME", codexHome.toString())
                .set("runtimes.acp.env.INITIAL_AGENT_MODE", "read-only");
        start("acp", "codex-acp", "gate");

        sayAndAwaitAdmission("and this");
        agentsModel.openGate();

        eventually(() -> assertThat(platform.texts()).hasSize(2));
        assertThat(platform.texts().getFirst()).endsWith("echo: gate");
        assertThat(platform.texts().getLast()).endsWith("echo: and this");
        assertEndedVia("fallback");
        assertThat(agentsModel.history()).containsExactly("gate", "and this");
        assertAKillLeavesNoChild();
    }

    private void start(String runtime, String command, String prompt) throws IOException {
        RealAgents.config(command).forEach((key, value) -> program.set("runtimes." + runtime + "." + key, value));
        program.set(platform.key("runtime"), runtime);
        serve();
        platform.say(prompt);
        eventually(() -> assertThat(agentsModel.lastRequest()).isNotNull());
    }

    private void assertEndedVia(String via) {
        eventually(() -> assertThat(admin.events("message.state"))
                .filteredOn(state -> state.path("state").asString().equals("answered"))
                .map(state -> state.path("via").asString())
                .containsExactly("turn", via));
    }

    private void assertAKillLeavesNoChild() {
        List<ProcessHandle> children = program.gateway().handle().descendants().toList();
        program.gateway().kill();
        awaitEndOf(children);
    }
}
