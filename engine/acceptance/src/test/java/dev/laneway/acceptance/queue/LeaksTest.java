package dev.laneway.acceptance.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.ScriptedTools;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** What a tool, a model or a provider lets slip reaches nobody whom it is not for. */
class LeaksTest extends WithProgram {
    private static final String SHOP = "token-of-the-shop-4711";
    private static final String EXPORTED = "exported-key-0815";

    @Test
    void secretsAreMaskedAndAProvidersWordsStayWithTheAdmin() throws Exception {
        try (ScriptedTools tools = ScriptedTools.start()) {
            program.set("runtimes.llm.mcpServers.box", tools.config())
                    .set("channels.http.clients.shop.token", SHOP)
                    .export("CRM_API_KEY", EXPORTED)
                    .serve();
            String admins =
                    Files.readString(program.home().resolve("admin-token")).strip();
            Client client = program.connect();

            client.send("work", "start");
            model.next().callTool("box__hold", "{}");
            tools.next().release(admins + " " + SHOP + " " + EXPORTED);
            Exchange next = model.next();
            next.stream("It is " + admins.substring(0, 20)).answer(admins.substring(20));
            client.awaitIdle();

            assertThat(next.request().transcript()).contains("tool: *** *** ***");
            assertThat(client.answers("work")).containsExactly("It is ***");
            assertThat(client.events("chat").toString()).doesNotContain(admins.substring(0, 12));

            model.follow(exchange -> exchange.fail(403, "Account 77 may not use " + EXPORTED));
            assertThat(postAsShop())
                    .contains("failed", "An admin can look up message")
                    .doesNotContain("Account 77", URI.create(model.baseUrl()).getAuthority());
            program.gateway().stop();
            assertThat(program.output()).contains("Account 77 may not use ***").doesNotContain(EXPORTED);
        }
    }

    private String postAsShop() throws Exception {
        try (HttpClient http = HttpClient.newHttpClient()) {
            return http.send(
                            HttpRequest.newBuilder(program.address("/hooks/http?wait=60s"))
                                    .header("Authorization", "Bearer " + SHOP)
                                    .POST(HttpRequest.BodyPublishers.ofString(
                                            "{\"id\": \"1\", \"chat\": \"one\", \"text\": \"hello\"}"))
                                    .build(),
                            HttpResponse.BodyHandlers.ofString())
                    .body();
        }
    }
}
