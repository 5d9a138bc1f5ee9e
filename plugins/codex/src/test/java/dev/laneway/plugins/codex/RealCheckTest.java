package dev.laneway.plugins.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.fixture.RealAgents;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.PluginConfigs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The online check, with the real Codex. */
@Tag("e2e")
class RealCheckTest extends WithRealCodex {
    @Test
    void itPassesBesideALiveTurnAndStoresNoThread() throws Exception {
        FakeTurn live = run("gate");
        live.awaitUntil("the first word", running -> !running.draft().isEmpty());
        assertThat(check()).hasSize(3).allMatch(CheckResult::isPassed);
        assertThat(model.history()).singleElement().asString().contains("OK");
        assertThat(RealAgents.storedThreads(state.resolve("home"))).hasSize(1);
        model.openGate();
        assertThat(live.awaitAnswer()).isEqualTo("echo: gate");
    }

    @Test
    void itNamesAMissingProgram() throws Exception {
        config.put("command", "no-such-codex");
        assertThat(failure()).contains("was not found", "npm install");
    }

    @Test
    void itNamesAMissingLogin() throws Exception {
        model.configure(state.resolve("home"), "model_providers.scripted.requires_openai_auth = true");
        assertThat(failure()).contains("not logged in", "codex login");
    }

    @Test
    void itNamesAWrongSetting() throws Exception {
        model.configure(state.resolve("home"), "model_providers.scripted.env_key = \"MISSING_KEY\"");
        assertThat(failure()).contains("MISSING_KEY", "runtimes.codex.env");
    }

    @Test
    void itNamesAnUnreachableModel() throws Exception {
        model.close();
        assertThat(failure()).contains("model scripted", "could not reach", "config.toml");
    }

    @Test
    void itNamesASandboxThatCannotStart() throws Exception {
        Path bubblewrap =
                Files.writeString(Files.createDirectory(root.resolve("bin")).resolve("bwrap"), """
                #!/bin/sh
                case $1 in --help) echo --argv0 --perms --as-pid-1 --ro-bind-fd; exit;; --version) echo bubblewrap 0.11.0; exit;; esac
                echo 'bwrap: No permissions to create a new namespace' >&2
                exit 1
                """);
        assertThat(bubblewrap.toFile().setExecutable(true)).isTrue();
        config.put("env.PATH", root.resolve("bin") + File.pathSeparator + config.get("env.PATH"));
        assertThat(failure()).contains("sandbox", "No permissions to create", "user namespaces");
    }

    private List<CheckResult> check() throws InterruptedException {
        try (CodexRuntime doctors = new CodexRuntime(PluginConfigs.of("runtimes.codex", config), state)) {
            return doctors.checkOnline();
        }
    }

    private String failure() throws InterruptedException {
        List<CheckResult> failures =
                check().stream().filter(result -> !result.isPassed()).toList();
        assertThat(failures).hasSize(1);
        return failures.toString();
    }
}
