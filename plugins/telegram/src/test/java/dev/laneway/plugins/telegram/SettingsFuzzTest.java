package dev.laneway.plugins.telegram;

import dev.laneway.fuzz.SettingsFuzz;
import dev.laneway.testkit.PluginConfigs;
import org.junit.jupiter.api.Test;

class SettingsFuzzTest {
    private static final String SECTION = "channels.telegram";
    private static final String SAMPLE = """
            {"botToken":"bot7:a-b","apiUrl":"https://api.test:8443/a/","webhookUrl":"https://bot.test/hooks/a"}""";

    @Test
    void settingsAreTakenOrRefusedByName() throws Exception {
        SettingsFuzz.run(SECTION, SAMPLE, json -> TelegramSettings.from(PluginConfigs.of(SECTION, json)));
    }
}
