package dev.laneway.gateway.server;

import static dev.laneway.gateway.server.TestClient.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class HistoryTest {
    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    private TestClient admin;

    @BeforeEach
    void start(@TempDir Path home) {
        gateway.start(home);
        admin = gateway.admin();
    }

    @Test
    void anOpenMessagePastTheLimitIsListedAsAnExcerpt() {
        admin.hold("main", "hold " + "a".repeat(200));
        admin.send("main", "one", "followup");
        admin.send("main", "two", "followup");
        JsonNode entries =
                admin.call("chat.history", "sessionKey", "main", "limit", 1).path("messages");
        assertThat(rows(entries, "state/state", "excerpt"))
                .containsExactly("running true", "waiting true", "waiting -");
        assertThat(entries.at("/0/content").asString()).startsWith("hold a").hasSizeLessThan(200);
    }

    @Test
    void pagesOfAnySizeHaveEachEntryOnceAndDoNotMoveWithNewMessages() {
        for (String text : List.of("one", "two", "three")) {
            admin.send("main", text);
            admin.ending(text);
        }

        for (int limit : new int[] {1, 3, 4}) {
            List<String> whole =
                    rows(admin.call("chat.history", "sessionKey", "main").path("messages"), "kind", "__openclaw/id");
            JsonNode page = admin.call("chat.history", "sessionKey", "main", "limit", limit);
            List<String> paged = new ArrayList<>(rows(page.path("messages"), "kind", "__openclaw/id"));
            admin.send("main", "newer " + limit);
            admin.ending("newer " + limit);
            while (page.path("hasMore").asBoolean()) {
                page = admin.call(
                        "chat.history",
                        "sessionKey",
                        "main",
                        "limit",
                        limit,
                        "cursor",
                        page.path("nextCursor").asString());
                paged.addAll(0, rows(page.path("messages"), "kind", "__openclaw/id"));
            }
            assertThat(paged).isEqualTo(whole);
        }
    }

    @Test
    void anOffsetThatCannotBeUsedIsRefused() {
        assertThat(admin.refusal("chat.history", "sessionKey", "main", "offset", 5)
                        .toString())
                .contains("nextCursor");
        assertThat(admin.refusal("sessions.list", "offset", -1).toString()).contains("offset must be from 0");
    }

    @Test
    void theBudgetEndsThePage() {
        for (String text : new String[] {"small", "big one", "big two"}) {
            admin.send("main", text);
            admin.ending(text);
        }
        JsonNode history = admin.call("chat.history", "sessionKey", "main");
        assertThat(rows(history.path("messages"), "kind")).containsExactly("answer", "message", "answer");
        assertThat(history.path("hasMore").asBoolean()).isTrue();
    }
}
