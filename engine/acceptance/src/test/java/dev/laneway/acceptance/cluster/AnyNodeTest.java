package dev.laneway.acceptance.cluster;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.Nodes;
import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.postgres.PostgresSettings;
import dev.laneway.postgres.testing.LocalPostgres;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One cluster serves all the tests. Whatever is asked of each node in turn reaches its owner once, and another node twice. */
@Tag("e2e")
@Timeout(600)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AnyNodeTest {
    private static final String SHOP = "the-token-of-the-shop";

    private final ScriptedModel model = ScriptedModel.start();
    private final LocalPostgres server = LocalPostgres.start();
    private final PostgresSettings database = server.newDatabase();
    private FakeTelegram telegram;
    private Nodes nodes;

    @BeforeAll
    void serve(@TempDir Path homes) throws IOException {
        model.follow(exchange -> {
            if (exchange.request().freshInput().contains("hold")) {
                model.hold(exchange);
            } else {
                exchange.answer("re: " + exchange.request().freshInput());
            }
        });
        telegram = new FakeTelegram();
        nodes = new Nodes(homes, database, 3);
        nodes.each(node -> node.use(model)
                        .set("messages.queue.mode", "followup")
                        .set("messages.queue.debounceMs", 0)
                        .set("channels.http.clients.shop.token", SHOP)
                        .set("channels.telegram.botToken", FakeTelegram.TOKEN)
                        .set("channels.telegram.apiUrl", telegram.apiUrl())
                        .set("cron.jobs", List.of(Map.of("id", "report", "every", "7d", "prompt", "hold the report"))))
                .serve();
    }

    @AfterAll
    void end() throws IOException {
        try (server;
                model) {
            nodes.close();
            telegram.close();
        }
    }

    @Test
    void everyNodeTellsOfASessionInOrderAndKnowsItsHistoryAndItsIds() {
        List<Client> clients = nodes.numbers().stream().map(this::connect).toList();
        for (int sender = 0; sender < clients.size(); sender++) {
            String prefix = "from " + sender + ", ";
            Client client = clients.get(sender);
            List<CompletableFuture<JsonNode>> unanswered = IntStream.range(0, 5)
                    .mapToObj(
                            each -> client.request("chat.send", Client.message("order", prefix + each, prefix + each)))
                    .toList();
            unanswered.forEach(CompletableFuture::join);
        }
        List<String> sent = IntStream.range(0, 15)
                .mapToObj(each -> "from " + each / 5 + ", " + each % 5)
                .toList();

        for (Client client : clients) {
            eventually(() -> assertThat(client.events("chat"))
                    .filteredOn(event -> event.path("sessionKey").asString().endsWith(":order"))
                    .filteredOn(event -> event.path("state").asString().equals("final"))
                    .map(event -> event.at("/message/content/0/text").asString())
                    .isEqualTo(sent.stream().map(text -> "re: " + text).toList()));
            assertThat(client.answers("order")).hasSameSizeAs(sent);
            JsonNode repeat = client.call("chat.send", Client.message("order", sent.getFirst(), sent.getFirst()));
            assertThat(repeat.path("status").asString()).isEqualTo("ok");
        }
    }

    @Test
    void everyNodeStreamsListsAndStopsARun() throws InterruptedException {
        for (int node : nodes.numbers()) {
            Client client = connect(node);
            connect(1).send("live", "hold " + node);
            Exchange run = model.next().stream("So far");

            eventually(() -> assertThat(client.events("chat"))
                    .anyMatch(event -> event.path("deltaText").asString("").equals("So far")));
            assertThat(client.call("queue.list", Map.of()).findValuesAsString("runId"))
                    .contains("hold " + node);
            assertThat(client.call("chat.history", Map.of("sessionKey", "live"))
                            .at("/inFlightRun/text")
                            .asString())
                    .isEqualTo("So far");
            assertThat(client.call("chat.abort", Map.of("sessionKey", "live"))
                            .path("aborted")
                            .asBoolean())
                    .isTrue();
            run.awaitDisconnect();
        }
    }

    @Test
    void everyNodeServesAWebhookAndWaitsForItsAnswer() throws IOException, InterruptedException {
        try (HttpClient http = HttpClient.newHttpClient()) {
            for (int node : nodes.numbers()) {
                HttpRequest request = HttpRequest.newBuilder(nodes.get(node).address("/hooks/http?wait=2m"))
                        .header("Authorization", "Bearer " + SHOP)
                        .POST(HttpRequest.BodyPublishers.ofString(
                                "{\"id\":\"1\",\"chat\":\"c%d\",\"text\":\"parcel %d\"}".formatted(node, node)))
                        .build();

                assertThat(http.send(request, HttpResponse.BodyHandlers.ofString())
                                .body())
                        .contains("re: parcel " + node);
            }
        }
    }

    @Test
    void everyNodeApprovesAPairingOfTheOneConnectedAccount() {
        for (int node : nodes.numbers()) {
            Client operator = connect(node);
            long person = 4710L + node;
            telegram.direct(person).send("Let me in");
            eventually(() -> assertThat(operator.call("pairing.list", Map.of()).path("pending"))
                    .hasSize(1));
            String code = operator.call("pairing.list", Map.of())
                    .at("/pending/0/code")
                    .asString();
            operator.call("pairing.approve", Map.of("code", code));

            telegram.direct(person).send("Thanks");
            eventually(() -> assertThat(telegram.texts(person)).anyMatch(text -> text.endsWith("Thanks")));
        }
        assertThat(telegram.conflicts()).isZero();
    }

    @Test
    void everyNodeSeesThatAJobIsRunning() throws InterruptedException {
        assertThat(nodes.numbers())
                .map(node -> connect(node)
                        .call("cron.run", Map.of("id", "report"))
                        .path("started")
                        .asBoolean())
                .containsExactly(true, false, false);
        model.next().answer("Done.");
    }

    @Test
    void theStatusCommandListsTheNodes() throws IOException, InterruptedException {
        String status = nodes.get(2).run("status");

        nodes.numbers().forEach(node -> assertThat(status).contains("127.0.0.1:" + nodes.port(node)));
    }

    @Test
    void whileTheDatabaseIsAwayNothingIsAcknowledgedAndNothingIsLost() throws InterruptedException {
        connect(1).send("outage", "hold on");
        Exchange run = model.next();
        server.crash();
        try {
            run.answer("Finished meanwhile.");
            for (int node : nodes.numbers()) {
                JsonNode refusal = connect(node)
                        .request("chat.send", Client.message("outage", "later", "later"))
                        .join();
                assertThat(refusal.at("/error/retryable").asBoolean(false))
                        .as(refusal::toString)
                        .isTrue();
            }
        } finally {
            server.resume();
        }

        eventually(() -> connect(2).send("outage", "later"));
        eventually(() -> assertThat(connect(3).answers("outage")).containsExactly("Finished meanwhile.", "re: later"));
        nodes.awaitWhole();
    }

    @Test
    void aNodeWithoutTheClusterKeyIsRefused(@TempDir Path home) throws IOException, InterruptedException {
        try (Program stray = Nodes.on(database, new Program(home))) {
            Program.Launch launch = stray.launch("serve");

            assertThat(launch.awaitExit()).isEqualTo(1);
            assertThat(launch.output()).contains("cluster").doesNotContain(LocalPostgres.PASSWORD, "\tat ");
        }
        nodes.awaitWhole();
    }

    private Client connect(int node) {
        return nodes.get(node).connect();
    }
}
