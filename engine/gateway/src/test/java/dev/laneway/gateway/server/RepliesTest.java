package dev.laneway.gateway.server;

import static dev.laneway.gateway.server.TestClient.fields;
import static dev.laneway.gateway.server.TestClient.rows;
import static dev.laneway.gateway.server.TestClient.textOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Files and questions, as clients see them. */
class RepliesTest {
    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    @BeforeEach
    void start(@TempDir Path home) {
        gateway.start(home);
    }

    @Test
    void aFileComesInPiecesToItsOwnerAndTheAdminAlone() {
        TestClient ana = gateway.client("ana");
        ana.send("s", "send");
        JsonNode file = ana.event("run.file", any -> true).path("file");
        String id = file.path("fileId").asString();

        JsonNode first = ana.call("files.get", "sessionKey", "s", "fileId", id);
        JsonNode last = ana.call(
                "files.get",
                "sessionKey",
                "s",
                "fileId",
                id,
                "offset",
                first.path("nextOffset").asLong());

        assertThat(fields(file, "fileName", "mimeType", "size")).isEqualTo("plan.bin a/b 1048579");
        assertThat(Bytes.concat(content(first), content(last))).isEqualTo(ScriptedAgent.file());
        assertThat(last.has("nextOffset")).isFalse();
        assertThat(ana.refusal("files.get", "sessionKey", "s", "fileId", id, "offset", 2 << 20)
                        .path("message")
                        .asString())
                .contains("past the end");
        String full = "agent:main:webchat:ana:s";
        assertThat(gateway.admin().call("files.get", "sessionKey", full, "fileId", id))
                .isEqualTo(first);
        TestClient ben = gateway.client("ben");
        for (String session : List.of("s", full)) {
            assertThat(ben.refusal("files.get", "sessionKey", session, "fileId", id)
                            .path("message")
                            .asString())
                    .contains("no such file");
        }
        ana.ending("send");
        assertThat(rows(
                        ana.call("chat.history", "sessionKey", "s").path("messages"),
                        "kind",
                        "content/0/text",
                        "file/fileId"))
                .containsExactly("message - -", "answer Here.\n\nre: send -", "file [plan.bin] " + id);
    }

    @Test
    void aQuestionIsToldListedAndAnsweredByItsOwnerAlone() {
        TestClient ana = gateway.client("ana");
        TestClient ben = gateway.client("ben");
        ana.send("s", "ask");
        JsonNode question = ana.event("run.question", any -> true);
        String id = question.path("id").asString();

        assertThat(fields(question, "sessionKey", "runId", "text", "details", "forAdmin"))
                .isEqualTo("agent:main:s ask Run it? ls⟨U+202E⟩ false");
        assertThat(textOf(ana.event("chat", chat -> chat.has("asking")))).contains("/approve " + id);
        assertThat(ana.call("chat.history", "sessionKey", "s").path("questions"))
                .containsExactly(question);
        assertThat(ben.call("chat.history", "sessionKey", "s").path("questions"))
                .isEmpty();
        assertThat(ben.call("questions.dismiss", "id", id).path("dismissed").asBoolean())
                .isFalse();
        ben.send("s", "/approve " + id);
        assertThat(textOf(ben.ending("/approve " + id))).contains("Only the person who was asked");

        ana.send("s", "/approve");

        assertThat(textOf(ana.ending("ask"))).isEqualTo("approved true");
        assertThat(fields(ana.event("run.question.closed", any -> true), "id", "outcome"))
                .isEqualTo(id + " approved");
        assertThat(ben.events("run.question")).isEmpty();
    }

    @Test
    void aQuestionForAnAdminReachesOneWhoFollowsAnotherSession() {
        TestClient admin = gateway.admin();
        admin.call("sessions.subscribe", "sessionKeys", List.of("main"));
        TestClient ana = gateway.client("ana");
        ana.send("s", "ask admin");
        JsonNode question = admin.event("run.question", any -> true);

        assertThat(admin.call("chat.history", "sessionKey", "main").path("questions"))
                .containsExactly(question);
        admin.send("main", "/approve " + question.path("id").asString());

        assertThat(textOf(ana.ending("ask admin"))).isEqualTo("approved true");
    }

    private static byte[] content(JsonNode piece) {
        return Base64.getDecoder().decode(piece.path("content").asString());
    }
}
