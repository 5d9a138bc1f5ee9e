package dev.laneway.plugins.imessage;

import dev.laneway.fuzz.SettingsFuzz;
import dev.laneway.testkit.PluginConfigs;
import org.junit.jupiter.api.Test;

class SettingsFuzzTest {
    private static final String SECTION = "channels.imessage";
    private static final String SAMPLE = """
            {"command":"imsg","name":"@Laneway"}""";

    @Test
    void settingsAreTakenOrRefusedByName() throws Exception {
        SettingsFuzz.run(SECTION, SAMPLE, json -> ImessageSettings.from(PluginConfigs.of(SECTION, json)));
    }
}
