package dev.laneway.gateway.server;

import static dev.laneway.gateway.server.TestClient.fields;
import static dev.laneway.gateway.server.TestClient.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SessionSearchTest {
    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    private TestClient ana;
    private TestClient admin;

    @BeforeEach
    void start(@TempDir Path home) {
        gateway.start(home);
        ana = gateway.client("ana");
        admin = gateway.admin();
        for (String session : List.of("plans", "Café plans", "other")) {
            ana.send(session, session);
            ana.ending(session);
        }
        gateway.client("ben").send("plans", "his");
        admin.ending("his");
    }

    @Test
    void aClientFindsOnlyItsOwnSessionsUnderItsOwnNames() {
        assertThat(found(ana, " PLANS ")).containsExactlyInAnyOrder("agent:main:plans", "agent:main:Café plans");
        assertThat(found(ana, "cafe")).containsExactly("agent:main:Café plans");
        assertThat(found(ana, "ben")).isEmpty();
        assertThat(ana.call("sessions.list", "key", "agent:main:webchat:ben:plans")
                        .path("sessions"))
                .isEmpty();
        assertThat(found(ana, "webchat")).isEmpty();
        assertThat(ana.refusal("sessions.list", "search", "x".repeat(501)).toString())
                .contains("at most 500");
    }

    @Test
    void theAdminFindsAnybodysAndPagesThroughThem() {
        assertThat(rows(
                        admin.call("sessions.list", "search", "ben").path("sessions"),
                        "key",
                        "lastSender/name",
                        "lastSender/id"))
                .containsExactly("agent:main:webchat:ben:plans ben client:ben");

        JsonNode first = admin.call("sessions.list", "search", "plans", "limit", 2);
        JsonNode second = admin.call("sessions.list", "search", "plans", "limit", 2, "offset", 2);
        assertThat(fields(first, "count", "hasMore", "nextOffset")).isEqualTo("2 true 2");
        assertThat(fields(second, "count", "hasMore")).isEqualTo("1 false");
        assertThat(rows(first.path("sessions"), "key")).doesNotContain(fields(second, "sessions/0/key"));
    }

    @Test
    void onlyARealTasksSessionIsMarkedAsOne() {
        admin.send("task:1", "spawn");
        admin.ending("spawn");
        assertThat(rows(admin.call("sessions.list", "search", "task:").path("sessions"), "task/kind", "task/name"))
                .containsExactlyInAnyOrder("- -", "subagent errand");
        assertThat(rows(
                        admin.call("sessions.list", "search", "task:", "tasks", false)
                                .path("sessions"),
                        "key"))
                .containsExactly("agent:main:task:1");
    }

    @Test
    void aSessionIsNotErasedOnceSomebodyHasWrittenInItAgain() {
        String key = "agent:main:webchat:ana:other";
        JsonNode seen = admin.call("sessions.list", "search", key).at("/sessions/0/lastSender/number");
        ana.send("other", "more");

        assertThat(fields(admin.refusal("sessions.delete", "key", key, "seenLast", seen), "details/reason"))
                .isEqualTo("changed");
        seen = admin.call("sessions.list", "search", key).at("/sessions/0/lastSender/number");
        assertThat(fields(admin.call("sessions.delete", "key", key, "seenLast", seen), "deleted", "messages"))
                .isEqualTo("true 2");
    }

    private static List<String> found(TestClient client, String words) {
        return rows(client.call("sessions.list", "search", words).path("sessions"), "key");
    }
}
