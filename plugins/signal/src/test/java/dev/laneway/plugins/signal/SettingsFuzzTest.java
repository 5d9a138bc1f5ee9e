package dev.laneway.plugins.signal;

import dev.laneway.fuzz.SettingsFuzz;
import dev.laneway.testkit.PluginConfigs;
import org.junit.jupiter.api.Test;

class SettingsFuzzTest {
    private static final String SECTION = "channels.signal";
    private static final String SAMPLE = """
            {"command":"signal-cli","account":"+1 (555) 555-0100"}""";

    @Test
    void settingsAreTakenOrRefusedByName() throws Exception {
        SettingsFuzz.run(SECTION, SAMPLE, json -> SignalSettings.from(PluginConfigs.of(SECTION, json)));
    }
}
