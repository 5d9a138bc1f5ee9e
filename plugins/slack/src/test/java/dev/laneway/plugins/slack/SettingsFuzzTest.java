package dev.laneway.plugins.slack;

import dev.laneway.fuzz.SettingsFuzz;
import dev.laneway.testkit.PluginConfigs;
import org.junit.jupiter.api.Test;

class SettingsFuzzTest {
    private static final String SECTION = "channels.slack";
    private static final String SAMPLE = """
            {"botToken":"xoxb-1-a","appToken":"xapp-1-b","apiUrl":"https://slack.test:8443/api"}""";

    @Test
    void settingsAreTakenOrRefusedByName() throws Exception {
        SettingsFuzz.run(SECTION, SAMPLE, json -> SlackSettings.from(PluginConfigs.of(SECTION, json)));
    }
}
