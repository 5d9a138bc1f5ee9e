package dev.laneway.plugins.whatsapp;

import dev.laneway.fuzz.SettingsFuzz;
import dev.laneway.testkit.PluginConfigs;
import org.junit.jupiter.api.Test;

class SettingsFuzzTest {
    private static final String SECTION = "channels.whatsapp";
    private static final String SAMPLE = """
            {"phoneNumberId":"106540352242922","accessToken":"EAAabcdefghijklmnopqrstuvwxyz","verifyToken":"a-verify-token-1",
             "appSecret":"0123456789abcdef0123456789abcdef","apiUrl":"https://graph.test:8443/v25.0"}""";

    @Test
    void settingsAreTakenOrRefusedByName() throws Exception {
        SettingsFuzz.run(SECTION, SAMPLE, json -> WhatsappSettings.from(PluginConfigs.of(SECTION, json)));
    }
}
