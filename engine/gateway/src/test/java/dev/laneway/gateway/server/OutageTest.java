package dev.laneway.gateway.server;

import static dev.laneway.gateway.server.TestClient.fields;
import static dev.laneway.gateway.server.TestClient.isAbout;
import static dev.laneway.gateway.server.TestClient.textOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What a client is told while the agent's provider is out of service. */
class OutageTest {
    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    private TestClient client;

    @BeforeEach
    void haveARunDeferred(@TempDir Path home) {
        gateway.start(home);
        client = gateway.client("ana");
        client.send("demo", "outage a");
        client.event("chat", chat -> textOf(chat).equals("half"));
        gateway.agent.release("outage a");
        client.event(
                "message.state", state -> fields(state, "state", "reasonCode").equals("waiting unavailable"));
    }

    @Test
    void theReasonReplacesTheTextAndTheAnswerReplacesTheReason() {
        gateway.agent.down = false;

        assertThat(textOf(client.ending("outage a"))).startsWith("re: outage a");
        List<JsonNode> events = chatOf("outage a");
        assertThat(fields(events.get(2), "replace", "waiting", "deltaText"))
                .isEqualTo("true true Waiting: the agent is not available just now");
        assertThat(events.stream().skip(3).filter(chat -> chat.has("deltaText") && !chat.has("waiting")))
                .first()
                .matches(chat -> chat.has("replace"));
        assertNumberedInOrder(events);
        assertThat(client.events("message.state"))
                .filteredOn(state -> state.has("text"))
                .hasSize(1);
    }

    @Test
    void aMessageThatComesMeanwhileSaysWhyItWaitsAndBothCanBeCancelled() {
        client.send("other", "outage b");
        JsonNode told = client.event("chat", chat -> isAbout(chat, "outage b") && chat.has("waiting"));
        assertThat(textOf(told)).contains("not available");

        client.call("chat.abort", "sessionKey", "other", "runId", "outage b");
        client.call("chat.abort", "sessionKey", "demo", "runId", "outage a");

        for (String id : List.of("outage a", "outage b")) {
            assertThat(fields(client.ending(id), "state", "reasonCode")).isEqualTo("aborted cancelled");
            assertNumberedInOrder(chatOf(id));
        }
    }

    private List<JsonNode> chatOf(String id) {
        return client.events("chat").stream().filter(chat -> isAbout(chat, id)).toList();
    }

    private static void assertNumberedInOrder(List<JsonNode> events) {
        assertThat(events.stream().map(chat -> chat.path("seq").asInt()).toList())
                .isSorted()
                .doesNotHaveDuplicates();
    }
}
