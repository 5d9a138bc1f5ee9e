package dev.laneway.plugins.codex;

import dev.laneway.fuzz.SettingsFuzz;
import dev.laneway.testkit.PluginConfigs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsFuzzTest {
    private static final String SECTION = "runtimes.codex";
    private static final String SAMPLE = """
            {"command":"~/codex","args":["-c","a=b"],"env":{"A":"b"},"model":"m","features":["plugins"],
             "readable":["/usr"],"permissions":"ask"}""";

    @Test
    void settingsAreTakenOrRefusedByName(@TempDir Path state) throws Exception {
        SettingsFuzz.run(SECTION, SAMPLE, json -> CodexSettings.from(PluginConfigs.of(SECTION, json), state));
    }
}
