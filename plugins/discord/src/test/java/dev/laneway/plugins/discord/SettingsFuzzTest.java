package dev.laneway.plugins.discord;

import dev.laneway.fuzz.SettingsFuzz;
import dev.laneway.testkit.PluginConfigs;
import org.junit.jupiter.api.Test;

class SettingsFuzzTest {
    private static final String SECTION = "channels.discord";
    private static final String SAMPLE = """
            {"botToken":"Bot a.b.c","apiUrl":"https://api.test/v10","gatewayUrl":"wss://g.test:1","sessionGapMs":5}""";

    @Test
    void settingsAreTakenOrRefusedByName() throws Exception {
        SettingsFuzz.run(SECTION, SAMPLE, json -> DiscordSettings.from(PluginConfigs.of(SECTION, json)));
    }
}
