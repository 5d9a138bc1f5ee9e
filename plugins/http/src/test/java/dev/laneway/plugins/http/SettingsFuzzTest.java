package dev.laneway.plugins.http;

import dev.laneway.fuzz.SettingsFuzz;
import dev.laneway.testkit.PluginConfigs;
import org.junit.jupiter.api.Test;

class SettingsFuzzTest {
    private static final String SECTION = "channels.http";
    private static final String SAMPLE = """
            {"clients":{"shop":{"token":"0123456789abcdef0123","replyUrl":"https://shop.test:8443/replies?a=b"}}}""";

    @Test
    void settingsAreTakenOrRefusedByName() throws Exception {
        SettingsFuzz.run(SECTION, SAMPLE, json -> new HttpChannel(PluginConfigs.of(SECTION, json)));
    }
}
