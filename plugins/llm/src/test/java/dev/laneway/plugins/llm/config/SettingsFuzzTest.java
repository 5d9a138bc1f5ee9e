package dev.laneway.plugins.llm.config;

import dev.laneway.fuzz.SettingsFuzz;
import dev.laneway.testkit.PluginConfigs;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsFuzzTest {
    private static final String SECTION = "runtimes.llm";
    private static final String SAMPLE = """
            {"provider":"openai","model":"m","baseUrl":"https://api.test:8443/v1","apiKey":"k","api":"responses",
             "contextTokens":9000,"maxOutputTokens":100,"maxSteps":3,"fallbackAfterSeconds":5,
             "fallbacks":["ollama/a:b",{"provider":"anthropic","model":"c","apiKey":"l"}],
             "mcpServers":{"a":{"command":"a","args":["--in=~/a"],"env":{"A":"b"},"writable":["~"],"tools":{"ask":["a*"]}},
                           "b":{"url":"https://b.test/mcp","type":"http","headers":{"A":"b"},"startWaitSeconds":1}}}""";

    @Test
    void settingsAreTakenOrRefusedByName() throws Exception {
        SettingsFuzz.run(SECTION, SAMPLE, json -> Settings.from(PluginConfigs.of(SECTION, json), Map.of()));
    }
}
