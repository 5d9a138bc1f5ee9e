package dev.laneway.gateway.server;

import static dev.laneway.gateway.server.TestClient.eventually;
import static dev.laneway.gateway.server.TestClient.fields;
import static dev.laneway.gateway.server.TestClient.isAbout;
import static dev.laneway.gateway.server.TestClient.rows;
import static dev.laneway.gateway.server.TestClient.textOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ChatTest {
    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    private Path home;
    private TestClient ana;

    @BeforeEach
    void start(@TempDir Path directory) {
        home = directory;
        gateway.start(home);
        ana = gateway.client("ana");
    }

    @Test
    void aTurnIsAcknowledgedHeldStreamedAndEnded() {
        ana.hold("demo", "hold a");
        gateway.agent.release("hold a");
        ana.event("session.idle", any -> true);

        List<JsonNode> chat = ana.events("chat");
        assertThat(fields(chat.get(0), "sessionKey", "seq", "state", "deltaText", "message"))
                .isEqualTo("agent:main:demo 1 delta  -");
        assertThat(fields(chat.get(1), "seq", "deltaText")).isEqualTo("2 so far");
        assertThat(textOf(chat.getLast())).isEqualTo("re: hold a");
        assertThat(ana.endings()).containsExactly("hold a final answered");
        assertThat(ana.events("message.state"))
                .map(state -> fields(state, "state", "text", "sender"))
                .containsExactly("running hold a ana", "answered - ana");
        assertThat(ana.events("run.activity"))
                .map(step -> fields(step, "kind", "name"))
                .containsExactly("tool_started wait", "tool_ended wait");
        assertThat(ana.frames()).noneMatch(frame -> frame.toString().contains(":null"));
    }

    @Test
    void everyAcknowledgementPrecedesItsEventsWhenManySendsAreInFlight() {
        int count = 600;
        for (int n = 0; n < count; n++) {
            ana.request(
                    "chat.send",
                    "sessionKey",
                    "s" + n % 60,
                    "message",
                    "m" + n,
                    "idempotencyKey",
                    "m" + n,
                    "queueMode",
                    "followup");
        }
        eventually(() -> ana.endings().size() >= count);

        Set<String> acknowledged = new HashSet<>();
        for (JsonNode frame : ana.frames()) {
            String runId = frame.at("/payload/runId").asString("");
            if (frame.has("id")) {
                acknowledged.add(runId);
            } else if (!runId.isEmpty()) {
                assertThat(acknowledged.contains(runId)).as("%s", frame).isTrue();
            }
        }
        assertThat(ana.endings()).hasSize(count).doesNotHaveDuplicates().allMatch(end -> end.endsWith("answered"));
    }

    @Test
    void aSteerEndsEmptyAndNamesTheRunThatTookIt() {
        ana.hold("demo", "hold a");
        ana.send("demo", "also");
        gateway.agent.release("hold a");

        assertThat(fields(ana.ending("also"), "state", "takenBy", "message")).isEqualTo("final hold a -");
        assertThat(textOf(ana.ending("hold a"))).contains("re: hold a + also");
        assertThat(ana.events("message.state"))
                .filteredOn(state -> isAbout(state, "also"))
                .map(state -> fields(state, "state", "via", "position"))
                .containsExactly("waiting turn 1", "steering steer 1", "running steer -", "answered steer -");
    }

    @Test
    void collectedMessagesShareOneAnswer() {
        ana.hold("demo", "hold a");
        ana.send("demo", "b", "collect");
        ana.send("demo", "c", "Collect");
        gateway.agent.release("hold a");

        assertThat(textOf(ana.ending("b"))).isEqualTo("re: b + c");
        assertThat(fields(ana.ending("c"), "takenBy", "message")).isEqualTo("b -");
    }

    @Test
    void anInterruptAbortsTheRunWithItsPartialText() {
        ana.hold("demo", "hold a");
        ana.send("demo", "now", "interrupt");

        assertThat(textOf(ana.ending("now"))).isEqualTo("re: now");
        assertThat(textOf(ana.ending("hold a"))).isEqualTo("so far");
        assertThat(ana.endings()).containsExactly("hold a aborted cancelled", "now final answered");
    }

    @Test
    void aCommandGetsOneFinalAndNoHold() {
        ana.send("demo", "/queue collect cap:3");

        assertThat(ana.ending("/queue collect cap:3").at("/message/command").asBoolean())
                .isTrue();
        assertThat(ana.events("chat")).hasSize(1);
        assertThat(fields(
                        ana.call("sessions.describe", "key", "demo"),
                        "session/queueMode",
                        "settings/mode/value",
                        "settings/cap/value"))
                .isEqualTo("collect collect 3");
    }

    @Test
    void aFailedRunIsAnErrorWithANotice() {
        ana.send("demo", "fail");

        assertThat(fields(ana.ending("fail"), "state", "errorMessage")).startsWith("error the agent failed");
        assertThat(ana.event("session.notice", notice -> isAbout(notice, "fail"))
                        .path("text")
                        .asString())
                .contains("the agent failed");
    }

    @ParameterizedTest
    @CsvSource({"old, b aborted dropped", "new, c aborted rejected", "summarize, b final summarized"})
    void overflowNamesItsOutcome(String drop, String ending) {
        ana.send("demo", "/queue followup cap:1 drop:" + drop);
        ana.hold("demo", "hold a");
        ana.send("demo", "b");
        ana.send("demo", "c");
        gateway.agent.release("hold a");
        ana.event("session.idle", any -> true);

        assertThat(ana.endings()).contains(ending).doesNotHaveDuplicates();
    }

    @Test
    void aRunThatNoClientStartedShowsItsAnswer() {
        ana.send("demo", "/queue followup");
        ana.send("demo", "spawn");

        String runId = ana.event(
                        "message.state", state -> state.path("role").asString().equals("engine"))
                .path("runId")
                .asString();
        assertThat(textOf(ana.ending(runId))).contains("re: errand");
    }

    @Test
    void cancellingOneWaitingMessageMovesTheOthersUp() {
        ana.hold("demo", "hold a");
        ana.send("demo", "b", "followup");
        ana.send("demo", "c", "followup");

        assertThat(fields(ana.call("chat.abort", "sessionKey", "demo", "runId", "b"), "aborted", "runIds/0"))
                .isEqualTo("true b");
        assertThat(ana.endings()).containsExactly("b aborted cancelled");
        ana.event("message.state", state -> fields(state, "runId", "position").equals("c 1"));
        assertThat(ana.call("chat.abort", "sessionKey", "demo", "runId", "b")
                        .path("aborted")
                        .asBoolean())
                .isFalse();
    }

    @Test
    void anAbortCatchesEarlierSendsWaitingOnesFirstAndNoLaterOne() {
        ana.hold("demo", "hold a");
        ana.request("chat.send", "sessionKey", "demo", "message", "before", "idempotencyKey", "before");
        String abort = ana.request("chat.abort", "sessionKey", "demo");
        ana.request("chat.send", "sessionKey", "demo", "message", "after", "idempotencyKey", "after");
        ana.ending("after");

        assertThat(ana.response(abort).at("/payload/runIds").toString()).isEqualTo("[\"before\",\"hold a\"]");
        assertThat(ana.endings())
                .containsExactly("before aborted cancelled", "hold a aborted cancelled", "after final answered");
        assertThat(gateway.agent.turns).containsExactly("hold a", "after");
    }

    @Test
    void aTurnThatWaitsForALaneIsNoActiveRun() {
        gateway.engine().lanes().setLimit("main", 1);
        ana.hold("one", "hold a");
        ana.send("two", "b");

        assertThat(rows(ana.call("sessions.list").path("sessions"), "key", "hasActiveRun", "activeRunIds/0", "waiting"))
                .containsExactlyInAnyOrder("agent:main:one true hold a 0", "agent:main:two false - 1");
    }

    @Test
    void historyGivesEachStateAndTheTextInFlight() {
        ana.hold("demo", "hold a");
        ana.send("demo", "hold b", "followup");
        ana.send("demo", "c", "followup");
        gateway.agent.release("hold a");
        ana.event("chat", chat -> isAbout(chat, "hold b") && textOf(chat).equals("so far"));

        JsonNode history = gateway.client("ana").call("chat.history", "sessionKey", "demo");
        assertThat(rows(
                        history.path("messages"),
                        "kind",
                        "state/runId",
                        "state/state",
                        "state/position",
                        "content/0/text"))
                .containsExactly(
                        "message hold a answered - -",
                        "answer - - - re: hold a",
                        "message hold b running - -",
                        "message c waiting 1 -");
        assertThat(fields(history, "inFlightRun/runId", "inFlightRun/text", "pendingInputs/total", "hasMore"))
                .isEqualTo("hold b so far 1 false");
        assertThat(fields(
                        ana.call("chat.history", "sessionKey", "demo", "limit", 1),
                        "messages/0/content/0/text",
                        "messages/1/content",
                        "messages/2/content",
                        "messages/3",
                        "hasMore"))
                .as("what was stored last, and every open message")
                .isEqualTo("re: hold a hold b c - true");
    }

    @Test
    void aResetStartsAnEmptyConversation() {
        ana.send("demo", "old");
        ana.ending("old");
        ana.call("sessions.reset", "key", "demo");

        assertThat(ana.call("chat.history", "sessionKey", "demo").toString()).doesNotContain("re: old");
    }

    @Test
    void aResentIdLearnsWhereItsMessageStands() {
        ana.hold("demo", "hold a");
        ana.send("demo", "b", "followup");
        ana.drop();
        TestClient back = gateway.client("ana");

        assertThat(fields(back.send("demo", "b"), "status", "state/state", "state/position"))
                .isEqualTo("in_flight waiting 1");
        gateway.agent.release("hold a");
        back.ending("b");
        assertThat(fields(back.send("demo", "b"), "status", "state/state", "message/content/0/text"))
                .isEqualTo("ok answered re: b");
        assertThat(back.refusal("chat.send", "sessionKey", "demo", "message", "other", "idempotencyKey", "b")
                        .at("/details/reason")
                        .asString())
                .isEqualTo("chat-request-conflict");
        assertThat(back.endings()).containsExactly("hold a final answered", "b final answered");
    }

    @Test
    void aRestartEndsNothingFalselyAndRemembersOutcomes() {
        ana.send("demo", "done");
        ana.ending("done");
        ana.hold("demo", "hold a");
        ana.send("demo", "b", "followup");
        gateway.running().close(Duration.ZERO);

        assertThat(ana.closeCode()).isEqualTo(1001);
        assertThat(ana.events("shutdown")).hasSize(1);
        assertThat(ana.endings()).containsExactly("done final answered");

        gateway.start(home);
        TestClient back = gateway.client("ana");
        assertThat(fields(back.send("demo", "done"), "status", "message/content/0/text"))
                .isEqualTo("ok re: done");
        assertThat(fields(back.send("demo", "b"), "status", "state/state")).isEqualTo("in_flight waiting");
        gateway.agent.release("hold a");
        back.ending("b");
        assertThat(back.endings()).containsExactly("hold a final answered", "b final answered");
    }

    @Test
    void aRunThatEndsWithinTheGracePeriodStillReachesItsClient() {
        ana.hold("demo", "hold a");
        Thread.startVirtualThread(() -> gateway.running().close(TestClient.PATIENCE));
        ana.event("shutdown", any -> true);
        gateway.agent.release("hold a");

        assertThat(ana.closeCode()).isEqualTo(1001);
        assertThat(ana.endings()).containsExactly("hold a final answered");
    }

    @Test
    void theLargestAttachmentFitsInAFrame() {
        String content = Base64.getMimeEncoder().encodeToString(new byte[20 << 20]);
        ana.call(
                "chat.send",
                "sessionKey",
                "demo",
                "message",
                "files",
                "idempotencyKey",
                "files",
                "attachments",
                List.of(Map.of("fileName", "a.png", "content", "data:image/png;base64," + content)));

        assertThat(textOf(ana.ending("files"))).isEqualTo("a.png image/png " + (20 << 20));
    }

    @Test
    void aPdfIsKnownByItsTypeItsDataUrlOrItsName() {
        Map<String, Map<String, String>> files = Map.of(
                "typed", Map.of("type", "file", "fileName", "a", "mimeType", "application/pdf", "content", "JVBERg=="),
                "url", Map.of("fileName", "a", "mimeType", "", "content", "data:application/pdf;base64,JVBERg=="),
                "named", Map.of("fileName", "a.pdf", "content", "JVBERg=="));

        files.forEach((id, file) -> {
            ana.call(
                    "chat.send",
                    "sessionKey",
                    id,
                    "message",
                    "files",
                    "idempotencyKey",
                    id,
                    "attachments",
                    List.of(file));
            assertThat(textOf(ana.ending(id))).isEqualTo(file.get("fileName") + " application/pdf 4");
        });
    }

    @Test
    void aSubscriptionNarrowsTheEvents() {
        ana.call("sessions.subscribe", "sessionKeys", List.of("two"));
        ana.send("one", "/status");
        ana.send("two", "b");
        ana.ending("b");

        assertThat(ana.endings()).containsExactly("b final answered");
    }
}
