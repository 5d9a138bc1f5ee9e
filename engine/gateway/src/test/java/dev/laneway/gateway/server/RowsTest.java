package dev.laneway.gateway.server;

import static dev.laneway.gateway.server.TestClient.fields;
import static dev.laneway.gateway.server.TestClient.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.runtime.RunResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The rows of a conversation, and the actions that name what they showed. */
class RowsTest {
    private static final String ANAS = "agent:main:webchat:ana:main";

    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    private TestClient admin;
    private TestClient ana;

    @BeforeEach
    void start(@TempDir Path home) {
        gateway.start(home);
        admin = gateway.admin();
        ana = gateway.client("ana");
    }

    private JsonNode anas() {
        return ana.call("chat.rows", "sessionKey", "main");
    }

    private void answered(String... texts) {
        for (String text : texts) {
            ana.send("main", text);
            ana.ending(text);
        }
    }

    @Test
    void eachMessageHasItsSenderAndSaysWhatItWaitsFor() {
        ana.hold("main", "hold a");
        admin.send(ANAS, "steer");
        ana.send("main", "later", "followup");

        JsonNode page = anas();

        assertThat(rows(page.path("rows"), "sender", "isOwn", "fromAdmin", "canCancel", "label"))
                .containsExactly(
                        "ana true - true running",
                        "admin false true - waits for the run's next step",
                        "ana true - true waiting · 2");
        assertThat(fields(page, "run/runId", "run/text", "run/activity")).isEqualTo("hold a so far tool call wait");
        assertThat(page.path("settledBelow")).isEqualTo(page.at("/rows/0/number"));
    }

    @Test
    void aSteerDoesNotWaitForTheNextStepOfARunThatCannotBeSteered(@TempDir Path home) {
        gateway.running().close(Duration.ZERO);
        gateway.start(
                home,
                "",
                builder -> builder.runtime(turn -> {
                    turn.reply().append("so far");
                    new CountDownLatch(1).await();
                    return RunResult.done();
                }));
        ana = gateway.client("ana");
        ana.hold("main", "a");
        ana.send("main", "steer");
        assertThat(rows(anas().path("rows"), "label")).containsExactly("running", "waiting · 1");
    }

    @Test
    void anEmptyAnswerIsSaidToBeOneAndAFileIsAnAnswer() {
        answered("silence", "file");
        assertThat(rows(anas().path("rows"), "kind", "note", "file/fileName"))
                .containsExactly("message The agent answered with nothing. -", "message - -", "file - plan.bin");
    }

    @Test
    void aQuestionCanBeAnsweredOnlyWhileItIsOpenAndByWhomItIsFor() {
        ana.send("main", "ask admin");
        String id = ana.event("run.question", any -> true).path("id").asString();
        assertThat(fields(anas(), "rows/1/kind", "rows/1/question/id", "rows/1/canAnswer"))
                .isEqualTo("question " + id + " -");
        assertThat(fields(admin.call("chat.rows", "sessionKey", ANAS), "rows/1/canAnswer", "questionsElsewhere/0/id"))
                .isEqualTo("true -");
        assertThat(fields(admin.call("chat.rows", "sessionKey", "main"), "questionsElsewhere/0/id"))
                .isEqualTo(id);
        assertThat(gateway.client("ben").call("chat.rows", "sessionKey", "main").path("questionsElsewhere"))
                .isEmpty();

        admin.send("main", "/approve " + id);
        ana.ending("ask admin");
        assertThat(fields(anas(), "rows/1/kind", "rows/1/question/id")).isEqualTo("question -");
    }

    @Test
    void pagesOfAnySizeHaveEachRowOnce() {
        answered("one", "two", "three", "four");
        List<String> whole = rows(anas().path("rows"), "key");
        for (int limit : new int[] {1, 3, 8}) {
            List<String> paged = new ArrayList<>();
            JsonNode page = ana.call("chat.rows", "sessionKey", "main", "limit", limit);
            paged.addAll(rows(page.path("rows"), "key"));
            while (page.path("hasOlder").asBoolean()) {
                page = ana.call("chat.rows", "sessionKey", "main", "limit", limit, "before", page.path("from"));
                assertThat(page.path("rows")).isNotEmpty();
                paged.addAll(rows(page.path("rows"), "key"));
            }
            assertThat(paged).hasSize(8).containsExactlyInAnyOrderElementsOf(whole);
        }
    }

    @Test
    void aReadFromWhereRowsHadSettledHasOnlyWhatIsNewAndStopsAtTheBudget() {
        answered("one");
        JsonNode from = anas().path("settledBelow");
        answered("two", "three", "four");
        JsonNode page = ana.call("chat.rows", "sessionKey", "main", "from", from);
        assertThat(rows(page.path("rows"), "text"))
                .containsExactlyInAnyOrder("two", "re: two", "three", "re: three", "four", "re: four");
        assertThat(page.path("from")).isEqualTo(from);

        answered("big one", "big two");
        page = ana.call("chat.rows", "sessionKey", "main", "from", from);
        assertThat(rows(page.path("rows"), "kind")).containsExactly("message", "answer", "answer");
        assertThat(page.path("from").asLong()).isGreaterThan(from.asLong());
    }

    @Test
    void aReaderIsToldOfOneChangeForEachReadAndOfEveryDeletion() {
        answered("unwatched");
        gateway.engine().eventsDelivered().join();
        anas();
        answered("one", "two");
        assertThat(changes()).containsExactly("agent:main:main -");

        admin.call("sessions.delete", "key", ANAS);
        ana.event("chat.changed", event -> event.has("all"));
        assertThat(anas().path("rows")).isEmpty();
    }

    private List<String> changes() {
        return ana.events("chat.changed").stream()
                .map(event -> fields(event, "sessionKey", "all"))
                .toList();
    }

    @Test
    void aClientNeitherReadsNorWatchesNorStopsAnothersSessionWhateverItNames() {
        ana.hold("main", "hold a");
        TestClient ben = gateway.client("ben");
        for (String key : List.of("main", ANAS, "webchat:ana:main", "../ana:main")) {
            JsonNode page = ben.call("chat.rows", "sessionKey", key, "from", 1);
            assertThat(page.path("rows")).isEmpty();
            assertThat(page.has("run")).isFalse();
            ana.send("main", "more for " + key, "followup");
            ben.call("chat.abort", "sessionKey", key, "runId", "hold a", "seenState", "running");
            ben.call("chat.abort", "sessionKey", key, "seen", Map.of("runId", "hold a", "newest", 1000));
        }
        assertThat(ben.events("chat.changed")).isEmpty();
        assertThat(ana.endings()).isEmpty();
        assertThat(ben.refusal("chat.rows", "sessionKey", "agent:other:main").toString())
                .contains("no agent");
    }

    @Test
    void aSessionThatIsNamedLikeATasksIsListedAsAnyOther() {
        ana.send("task:1", "hello");
        assertThat(rows(ana.call("sessions.list").path("sessions"), "key", "task/id"))
                .containsExactly("agent:main:task:1 -");
    }

    @Test
    void anActionOnWhatHasMovedOnIsRefused() {
        ana.hold("main", "hold a");
        ana.send("main", "hold b", "followup");
        gateway.agent.release("hold a");
        ana.state("hold b", "running");

        JsonNode cancel = ana.call("chat.abort", "sessionKey", "main", "runId", "hold b", "seenState", "waiting");
        JsonNode stop = ana.call("chat.abort", "sessionKey", "main", "seen", Map.of("runId", "hold a", "newest", 1000));

        assertThat(fields(cancel, "aborted", "changed")).isEqualTo("false true");
        assertThat(fields(stop, "aborted", "changed")).isEqualTo("false true");
        assertThat(ana.endings()).containsExactly("hold a final answered");
        assertThat(ana.refusal("chat.abort", "sessionKey", "main", "runId", "hold b", "seenState", "runing")
                        .toString())
                .contains("seenState must be");
        assertThat(ana.refusal("chat.abort", "sessionKey", "main", "seen", "hold b")
                        .toString())
                .contains("newest is required");
    }

    @Test
    void theSenderIsToldOfAnAdminsStopAfterWhatTheRunHadWritten() {
        ana.hold("main", "hold a");
        admin.call("chat.abort", "sessionKey", ANAS);
        assertThat(rows(anas().path("rows"), "kind", "text"))
                .containsExactly(
                        "message hold a", "partial so far", "notice An admin cancelled your message `hold a`.");
    }

    @Test
    void aNoticeIsToldEvenIfItsMessageCannotBeReadFromTheStore() {
        ana.hold("main", "hold a");
        gateway.messagesUnreadable = true;
        admin.call("chat.abort", "sessionKey", ANAS);

        assertThat(fields(ana.event("session.notice", any -> true), "text")).startsWith("An admin cancelled");
    }

    @Test
    void aSteerThatIsStoppedAfterAnAnswerHasTheUnfinishedTextInItsEndingAndInTheHistory() {
        ana.send("main", "finish");
        ana.event("chat", event -> event.toString().contains("All of it."));
        ana.send("main", "more");
        ana.event("chat", event -> event.toString().contains("so far"));
        ana.call("chat.abort", "sessionKey", "main");

        assertThat(fields(ana.ending("finish"), "state", "message/content/0/text"))
                .isEqualTo("final All of it.");
        assertThat(fields(ana.ending("more"), "state", "message/content/0/text"))
                .isEqualTo("aborted so far");
        JsonNode history = ana.call("chat.history", "sessionKey", "main");
        assertThat(rows(history.path("messages"), "kind", "runId", "content/0/text"))
                .containsExactly("message - -", "message - -", "answer finish All of it.", "partial more so far");
    }

    @Test
    void anEmptyAttachmentIsRefusedByName() {
        for (String content : List.of("", "\n", "data:image/png;base64,")) {
            List<?> files = List.of(Map.of("fileName", "a.png", "mimeType", "image/png", "content", content));
            JsonNode error = ana.refusal(
                    "chat.send", "sessionKey", "main", "message", "look", "idempotencyKey", "1", "attachments", files);
            assertThat(error.path("message").asString()).isEqualTo("The attachment \"a.png\" is empty.");
        }
        assertThat(anas().path("rows")).isEmpty();
    }
}
