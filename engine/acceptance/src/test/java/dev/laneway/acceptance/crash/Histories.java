package dev.laneway.acceptance.crash;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.crash.Evidence.Answer;
import dev.laneway.acceptance.crash.Evidence.Listed;
import dev.laneway.acceptance.rig.Client;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Lets a gateway finish, and asks it what became of everything. */
final class Histories {
    private static final int PAGE = 1000;

    private Histories() {}

    static void awaitRest(Client client) {
        eventually(() -> assertAtRest(client));
    }

    /** Looks in the order in which a message moves on, so that none can slip past. */
    static void assertAtRest(Client client) {
        assertThat(client.call("inbox.list", Map.of()).required("events")).isEmpty();
        assertThat(client.call("queue.list", Map.of()).required("sessions")).isEmpty();
        assertThat(client.call("outbox.list", Map.of("limit", PAGE)).required("replies"))
                .allMatch(reply -> reply.path("undelivered").asBoolean());
    }

    static void read(Client client, Evidence evidence) {
        sessions(client).forEach(session -> read(client, session, evidence));
        for (JsonNode reply : client.call("outbox.list", Map.of("limit", PAGE)).path("replies")) {
            evidence.setAside().addAll(Answer.allIn(reply.path("text").asString()));
        }
    }

    /** Notes each stored file, and fetches those that are for a client. */
    static void readFiles(Client client, FileEvidence files, Predicate<Integer> isOfClient) {
        for (String session : sessions(client)) {
            for (JsonNode entry : client.history(session, "file")) {
                String name = entry.at("/file/fileName").asString();
                int chat = Labels.chatOfName(name);
                files.stored().add(name);
                if (isOfClient.test(chat)) {
                    JsonNode file =
                            client.call("files.get", Map.of("sessionKey", session, "fileId", entry.at("/file/fileId")));
                    byte[] content =
                            Base64.getDecoder().decode(file.path("content").asString());
                    files.noteShown(chat, List.of(new ShownFile(name, ByteBuffer.wrap(content))));
                }
            }
        }
        for (JsonNode reply : client.call("outbox.list", Map.of("limit", PAGE)).path("replies")) {
            files.excused().addAll(Labels.namesIn(reply.path("text").asString()));
        }
    }

    private static Set<String> sessions(Client client) {
        Set<String> keys = new LinkedHashSet<>();
        JsonNode page;
        int offset = 0;
        do {
            page = client.call("sessions.list", Map.of("limit", PAGE, "offset", offset));
            page.path("sessions")
                    .forEach(session -> keys.add(session.path("key").asString()));
            offset += PAGE;
        } while (page.path("hasMore").asBoolean());
        return keys;
    }

    private static void read(Client client, String session, Evidence evidence) {
        for (JsonNode entry : client.history(session, "message")) {
            JsonNode state = entry.path("state");
            // The id in the answer to a question may look like a label.
            if (entry.path("role").asString().equals("user")
                    && !entry.path("content").asString().matches("/(approve|deny) .*")) {
                for (String label : Labels.in(entry.path("content").asString())) {
                    evidence.history()
                            .add(new Listed(
                                    label,
                                    state.path("number").asLong(),
                                    state.path("state").asString(),
                                    state.path("reason").asString("")));
                }
            }
        }
        client.answers(session).forEach(text -> evidence.stored().addAll(Answer.allIn(text)));
    }
}
