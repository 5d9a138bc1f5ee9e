package dev.laneway.gateway.terminal;

import dev.laneway.gateway.client.GatewayClient;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The questions that this client has shown and that are still open. Events and history may both tell of one. */
final class OpenQuestions {
    /** The outcome of a question that was closed while this client was not connected. */
    static final String MISSED = "no longer open";

    private final String session;
    private final View view;
    private final Map<String, Question> open = new LinkedHashMap<>();
    private final Set<String> dismissed = new HashSet<>();

    OpenQuestions(String session, View view) {
        this.session = session;
        this.view = view;
    }

    void event(String name, JsonNode payload) {
        if (name.equals("run.question")) {
            asked(payload);
        } else if (name.equals("run.question.closed")) {
            closed(payload.path("id").asString(""), payload.path("outcome").asString(""));
        }
    }

    /** Takes an answer of {@code chat.history} as the truth. */
    void catchUp(JsonNode history) {
        Set<String> gone = new HashSet<>(open.keySet());
        history.path("questions")
                .forEach(question -> gone.remove(question.path("id").asString("")));
        gone.forEach(id -> closed(id, MISSED));
        dismissed.clear();
        history.path("questions").forEach(this::asked);
    }

    /** Nobody is left to answer this session's questions. The gateway leaves open those that only somebody else may. */
    void dismiss(GatewayClient client) {
        for (Question question : open.values()) {
            if (question.elsewhere().isEmpty() && dismissed.add(question.id())) {
                // After a lost connection, catching up asks again.
                client.request("questions.dismiss", Map.of("id", question.id()), answer -> {}, failure -> {});
            }
        }
    }

    private void asked(JsonNode json) {
        Question question = Question.of(json, session);
        if (open.putIfAbsent(question.id(), question) == null) {
            view.asked(question);
        }
    }

    private void closed(String id, String outcome) {
        Question question = open.remove(id);
        if (question != null) {
            boolean wasDismissed = dismissed.remove(id) && outcome.equals("denied");
            view.closed(question, wasDismissed ? "denied, as the input has ended" : outcome);
        }
    }
}
