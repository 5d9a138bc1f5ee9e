package dev.laneway.plugins.codex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.codex.workspace.Access;
import dev.laneway.plugins.fixture.FakeProgram;
import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.PluginConfigs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the real Codex offers its model, from a home that has a made-up login and turns everything on. */
@Tag("e2e")
class RealFeaturesTest extends WithRealCodex {
    /** Here the connectors' server is the only MCP server, so the tools for MCP resources come and go with it. */
    private static final String CONNECTORS = "list_mcp_resources";

    private static final String IMAGES = "imagegen";
    private static final String PLUGIN = "skill-of-a-plugin";

    @BeforeEach
    void turnEverythingOn() throws IOException {
        Path home = state.resolve("home");
        String loopback = "http://127.0.0.1:" + model.port();
        Path file = model.configure(home, """
                chatgpt_base_url = "%s/backend-api/"
                model_providers.scripted.requires_openai_auth = true
                features.connectors = true
                features.memories = true
                features.multi_agent_v2 = true
                plugins."sample@local".enabled = true
                """.formatted(loopback));
        Files.writeString(
                file,
                Files.readString(file)
                        .replaceAll(
                                "(features.(apps|plugins|browser_use|computer_use|image_generation)) = false",
                                "$1 = true"));
        // Whatever Codex would fetch from elsewhere ends at the scripted model, which is no proxy.
        config.putAll(Map.of("env.HTTPS_PROXY", loopback, "env.HTTP_PROXY", loopback, "env.NO_PROXY", "127.0.0.1"));

        String claims = """
                {"exp": 4102444800, "https://api.openai.com/auth": {"chatgpt_plan_type": "pro", "chatgpt_account_id": "a"}}""";
        String token = "e30." + Base64.getUrlEncoder().withoutPadding().encodeToString(claims.getBytes(UTF_8)) + ".x";
        Files.writeString(home.resolve("auth.json"), """
                {"auth_mode": "chatgpt", "last_refresh": "2099-01-01T00:00:00Z",
                 "tokens": {"id_token": "%s", "access_token": "%s", "refresh_token": "dummy", "account_id": "a"}}
                """.formatted(token, token));

        Path plugin = home.resolve("plugins/cache/local/sample/local");
        Files.writeString(
                Files.createDirectories(plugin.resolve(".codex-plugin")).resolve("plugin.json"),
                "{\"name\": \"sample\"}");
        Files.writeString(
                Files.createDirectories(plugin.resolve("skills/" + PLUGIN)).resolve("SKILL.md"),
                "---\nname: " + PLUGIN + "\ndescription: A sample.\n---\n");
    }

    @Test
    void noneIsOfferedWhateverTheHomesConfigSays() throws Exception {
        // The second round runs in a thread that a fresh child has resumed.
        for (int round = 0; round < 2; round++) {
            restart();
            run("hello").awaitAnswer();
            assertThat(model.lastRequest().path("tools").findValuesAsString("name"))
                    .containsExactlyInAnyOrder(
                            "exec_command",
                            "write_stdin",
                            "view_image",
                            "message_user",
                            "request_user_input",
                            "send_file");
            assertThat(model.lastRequest().toString()).doesNotContain(PLUGIN);
        }
    }

    @Test
    void theOperatorCanTurnEachOn() throws Exception {
        Map<String, String> offers = Map.of("apps", CONNECTORS, "image_generation", IMAGES, "plugins", PLUGIN);
        for (String feature : offers.keySet()) {
            config.put("features", List.of(feature));
            restart();
            FakeTurn.of("hello").start(runtime).awaitAnswer();
            String offered = model.lastRequest().path("tools").findValuesAsString("name")
                    + (model.lastRequest().toString().contains(PLUGIN) ? PLUGIN : "");
            assertThat(offers.values()).filteredOn(offered::contains).containsExactly(offers.get(feature));
        }
    }

    /** An app-server has no browser or desktop to offer by itself, so Codex is asked what it holds for the thread. */
    @Test
    void browserAndComputerUseAreOffInCodexsOwnView() throws Exception {
        assertThat(enabledFlags())
                .contains("shell_tool")
                .noneMatch(flag -> flag.matches(".*(browser|computer|plugin|apps|memories).*|image_generation"));
        config.put("features", List.of("browser_use"));
        assertThat(enabledFlags()).contains("browser_use").doesNotContain("computer_use");
    }

    private List<String> enabledFlags() throws Exception {
        CodexSettings settings = CodexSettings.from(PluginConfigs.of("runtimes.codex", config), state);
        try (ChildProcess child = settings.command().start()) {
            AppServer server = AppServer.connect(child, settings, FakeProgram.PATIENCE);
            Map<String, Object> start = server.policy().start(Access.toRead(settings.workspace()));
            // Codex lists a thread's flags only if its settings also name a default profile.
            Map<Object, Object> overrides = new HashMap<>((Map<?, ?>) start.get("config"));
            overrides.put("default_permissions", start.get("permissions"));
            start.put("config", overrides);
            JsonNode threadId = server.connection().call("thread/start", start).at("/thread/id");
            return server.connection()
                    .call("experimentalFeature/list", Map.of("threadId", threadId, "limit", 1000))
                    .path("data")
                    .valueStream()
                    .filter(flag -> flag.path("enabled").asBoolean())
                    .map(flag -> flag.path("name").asString())
                    .toList();
        }
    }
}
