package dev.laneway.acceptance.crash;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.crash.Evidence.Answer;
import dev.laneway.acceptance.crash.Evidence.Listed;
import dev.laneway.acceptance.rig.Client;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Lets a gateway finish, and asks it what became of everything. */
final class Histories {
    private static final int PAGE = 1000;

    private Histories() {}

    static void awaitRest(Client client) {
        eventually(() -> assertThat(client.call("inbox.list", Map.of()).required("events"))
                .isEmpty());
        client.awaitIdle();
    }

    static void read(Client client, Evidence evidence) {
        sessions(client).forEach(session -> read(client, session, evidence));
        for (JsonNode reply : client.call("outbox.list", Map.of("limit", PAGE)).path("replies")) {
            evidence.setAside().addAll(Answer.allIn(reply.path("text").asString()));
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
            if (entry.path("role").asString().equals("user")) {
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
