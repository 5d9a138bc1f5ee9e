package dev.laneway.plugins.llm.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.SetupException;
import dev.laneway.testkit.PluginConfigs;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class McpServerSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            args = [hush]                                                   | needs either a command
            command = npx, url = "https://example.org/hush"                 | has both a command and a url
            command = "https://example.org/hush"                            | command is an address
            command = npx, headers.Authorization = hush                     | takes no headers
            command = npx, type = http                                      | type is http, but the server has a command
            url = "https://example.org/hush", type = stdio                  | type is stdio, but the server has a url
            url = "https://example.org/hush", type = sse                    | type is the old HTTP+SSE transport
            url = "https://example.org/hush", type = websocket              | type must be stdio or http
            url = "https://example.org", env.TOKEN = hush                   | takes no args or env
            url = "example.org/hush"                                        | url must be an http or https address
            url = "ws://example.org/hush"                                   | url must be an http or https address
            url = "https://example.org/hush hush"                           | url must be an http or https address
            url = "https://example.org:99999/hush"                          | url must be an http or https address
            url = "https://me:hush@example.org"                             | url holds a login
            url = "https://example.org", headers."Authorization: hush" = "" | has a name that no header can have
            url = "https://example.org", headers.Key = "hush\\nhush"        | headers.Key is empty, or holds a line break
            url = "https://example.org", headers.Key = " "                  | headers.Key is empty
            url = "https://example.org", headers.host = hush                | headers.host is set by Laneway itself
            url = "https://example.org", headers { key = hush, KEY = hush } | twice
            """)
    void aBadSettingIsNamedWithoutItsSecret(String written, String message) {
        assertThatThrownBy(() -> read(written))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("runtimes.llm.mcpServers.box")
                .hasMessageContaining(message)
                .hasMessageNotContaining("hush")
                .hasNoCause();
    }

    @ParameterizedTest
    @ValueSource(strings = {"http", "streamable-http", "streamableHttp", "streamable_http", "remote", " HTTP"})
    void takesSettingsAsOtherProgramsWriteThem(String type) {
        McpServerSettings settings = read("type = \"" + type + "\", url = \" https://example.org/mcp?a=b \","
                + " headers { Authorization = \"Bearer x\\n\", Accept = \"text/plain\", X-Team = 7 }");

        assertThat(settings.location())
                .isEqualTo(new McpAddress(
                        URI.create("https://example.org/mcp?a=b"), Map.of("Authorization", "Bearer x", "X-Team", "7")));
    }

    @Test
    void aProgramMayNameItsType() {
        assertThat(read("type = stdio, command = npx").location()).isInstanceOf(McpServerSettings.Program.class);
    }

    @Test
    void settingsPrintNoSecret() {
        assertThat(read("url = \"https://example.org/hush?key=hush\", headers.Key = hush")
                        .toString())
                .contains("https://example.org")
                .doesNotContain("hush");
    }

    private static McpServerSettings read(String written) {
        return McpServerSettings.from(
                PluginConfigs.of("runtimes.llm", "mcpServers.box { " + written + " }"), "box", "mcpServers.box");
    }
}
