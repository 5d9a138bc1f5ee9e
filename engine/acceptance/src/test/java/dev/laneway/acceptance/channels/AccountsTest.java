package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("e2e")
class AccountsTest extends WithProgram {
    private static final String MAIN_TOKEN = "token-of-the-default-account";
    private static final String DESK_TOKEN = "token-of-the-help-desk";
    private static final String IDLE_SERVERS = "agents.entries.idle.settings.mcpServers";
    private static final String SUPPORT_MODEL = "agents.entries.support.settings.model";

    @Test
    void eachAccountReachesItsAgentThroughAReloadAndAHangUp() throws Exception {
        try (Platform telegram = new Telegram(new FakeTelegram())) {
            program.set("channels.http.clients.ci.token", MAIN_TOKEN)
                    .set("channels.http.accounts.desk.clients.shop.token", DESK_TOKEN)
                    .set("channels.telegram.apiUrl", telegram.apiUrl())
                    .set("channels.telegram.allowFrom", List.of(Platform.USER))
                    .set("channels.telegram.accounts.desk.botToken", telegram.token())
                    .set(SUPPORT_MODEL, "kind")
                    .set(IDLE_SERVERS, Map.of("slow", Map.of("command", "sleep", "args", List.of("600"))))
                    .set("bindings", List.of(binding("http"), binding("telegram")));
            model.follow(exchange -> exchange.answer(exchange.request().model()));
            program.hearingHangUps().serve();
            telegram.awaitBot();

            assertThat(post("/hooks/http", MAIN_TOKEN).body()).contains("scripted");
            assertThat(post("/hooks/http/desk", DESK_TOKEN).body()).contains("kind");
            assertThat(post("/hooks/http/desk", MAIN_TOKEN).statusCode()).isEqualTo(401);
            assertThat(post("/hooks/http", DESK_TOKEN).statusCode()).isEqualTo(401);
            assertThat(program.gateway().handle().children()).isEmpty();
            assertThat(program.run("explain", "--channel", "http", "--account", "desk"))
                    .containsPattern("agent +support +bindings\\[0]");

            program.set(SUPPORT_MODEL, "warm").set("gateway.allowedOrigins", List.of("https://chat.example.org"));
            assertThat(program.run("status")).contains(SUPPORT_MODEL, "laneway reload", "telegram/desk");
            assertThat(program.run("reload"))
                    .containsPattern("agent +support +restarted")
                    .contains("until a restart: gateway.allowedOrigins")
                    .doesNotContain("desk");

            program.set(SUPPORT_MODEL, "lost").set("agents.entries.support.settings.maxSteps", 0);
            Program.Launch refused = program.launch("reload");
            assertThat(refused.awaitExit()).isEqualTo(1);
            assertThat(refused.output()).contains("maxSteps", "Nothing was changed.");
            telegram.say("hello");
            eventually(() -> assertThat(telegram.texts()).containsExactly("warm"));

            program.set(SUPPORT_MODEL, "brisk")
                    .set(IDLE_SERVERS, Map.of())
                    .set("agents.entries.support.settings.maxSteps", 5);
            assertThat(program.run("doctor")).contains("support runs on llm", "http/desk goes to the agent support");
            program.gateway().signal("HUP");
            eventually(() ->
                    assertThat(post("/hooks/http/desk", DESK_TOKEN).body()).contains("brisk"));
            assertThat(telegram.refusals()).isEmpty();
        }
    }

    private static Map<String, Object> binding(String channel) {
        return Map.of("agentId", "support", "match", Map.of("channel", channel, "accountId", "desk"));
    }

    private HttpResponse<String> post(String path, String token) throws Exception {
        String body = "{\"id\": \"" + UUID.randomUUID() + "\", \"chat\": \"one\", \"text\": \"hello\"}";
        try (HttpClient http = HttpClient.newHttpClient()) {
            return http.send(
                    HttpRequest.newBuilder(program.address(path + "?wait=60s"))
                            .header("Authorization", "Bearer " + token)
                            .POST(HttpRequest.BodyPublishers.ofString(body))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
        }
    }
}
