package dev.laneway.acceptance.queue;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.fixture.RealAgents;
import dev.laneway.plugins.fixture.ScriptedModel;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Deletes sessions of {@code llm}, the real Codex and a real ACP agent, and then reads every file of the home. */
@Tag("e2e")
class ErasureTest extends WithProgram {
    private static final List<String> AGENTS = List.of("main", "codex", "acp");

    @Test
    void noFileOfTheHomeHasTheTextAndTheOtherSessionsGoOn() throws Exception {
        try (ScriptedModel agentsModel = new ScriptedModel()) {
            configure(agentsModel);
            program.serve();
            Client admin = program.connect();
            for (String agent : AGENTS) {
                assertThat(program.run("send", "--wait", "--session", key(agent, "gone"), "run: echo quokka-" + agent))
                        .contains("quokka-" + agent);
                ask(admin, key(agent, "kept"), "wombat-" + agent);
            }
            program.run("send", "--wait", "--session", key("codex", "later"), "numbat");
            assertThat(filesWith("quokka-codex"))
                    .anyMatch(file -> file.contains("rollout"))
                    .anyMatch(file -> file.contains(".sqlite"));
            assertThat(filesWith("quokka-acp"))
                    .anyMatch(file -> file.contains("rollout"))
                    .anyMatch(file -> file.contains(".sqlite"));

            for (String agent : AGENTS) {
                assertThat(program.run("sessions", "delete", key(agent, "gone")))
                        .contains("Deleted 1 message");
                assertThat(filesWith("quokka-" + agent)).isEmpty();
            }

            for (String agent : List.of("codex", "acp")) {
                ask(admin, key(agent, "kept"), "again " + agent);
                assertThat(agentsModel.history()).containsExactly("wombat-" + agent, "again " + agent);
            }
            admin.send(key("codex", "kept"), "/new");
            eventually(() -> assertThat(filesWith("wombat-codex")).noneMatch(file -> file.contains("rollout")));

            program.gateway().stop();
            program.run("sessions", "delete", key("codex", "later"));
            assertThat(filesWith("numbat")).isEmpty();
        }
    }

    private void configure(ScriptedModel agentsModel) throws IOException {
        echo();
        Path acpHome = program.home().resolve("data/acp@agent.acp/login");
        agentsModel.configure(program.home().resolve("data/codex@agent.codex/home"), "");
        agentsModel.configure(acpHome, "features.goals = false\nfeatures.shell_snapshot = false");
        RealAgents.config("codex").forEach((key, value) -> program.set("runtimes.codex." + key, value));
        RealAgents.config("codex-acp").forEach((key, value) -> program.set("runtimes.acp." + key, value));
        program.set("runtimes.acp.env.CODEX_HOME", acpHome.toString())
                .set("runtimes.acp.env.INITIAL_AGENT_MODE", "read-only")
                .set(
                        "runtimes.acp.deleteCommand",
                        List.of(RealAgents.config("codex").get("command"), "delete", "--force"))
                .set("agents.entries.codex.runtime", "codex")
                .set("agents.entries.acp.runtime", "acp");
    }

    private static String key(String agent, String name) {
        return "agent:" + agent + ":" + name;
    }

    private static void ask(Client admin, String session, String text) {
        admin.send(session, text);
        eventually(() -> assertThat(admin.answers(session)).anyMatch(answer -> answer.contains(text)));
    }

    /** By {@code grep}, which takes no notice of a file that goes while it looks. */
    private List<String> filesWith(String word) throws IOException {
        Process grep = new ProcessBuilder("grep", "-rlsaF", word, program.home().toString()).start();
        try (BufferedReader names = grep.inputReader()) {
            return names.lines().toList();
        }
    }
}
