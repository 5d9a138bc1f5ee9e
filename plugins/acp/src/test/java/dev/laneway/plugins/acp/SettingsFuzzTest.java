package dev.laneway.plugins.acp;

import dev.laneway.fuzz.SettingsFuzz;
import dev.laneway.testkit.PluginConfigs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsFuzzTest {
    private static final String SECTION = "runtimes.acp";
    private static final String SAMPLE = """
            {"command":"~/agent","args":["--acp"],"env":{"A":"b"},"deleteCommand":["agent","rm"],"writable":["~/a"],
             "permissions":"ask","offerTools":true}""";

    @Test
    void settingsAreTakenOrRefusedByName(@TempDir Path state) throws Exception {
        SettingsFuzz.run(SECTION, SAMPLE, json -> AcpSettings.from(PluginConfigs.of(SECTION, json), state));
    }
}
