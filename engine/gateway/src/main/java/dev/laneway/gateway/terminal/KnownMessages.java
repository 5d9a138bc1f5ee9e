package dev.laneway.gateway.terminal;

import dev.laneway.gateway.terminal.Message.State;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * What this client knows of a session's messages. Events, history and the answer to a repeated send may all tell the
 * same thing; this passes it to the view once.
 */
final class KnownMessages {
    /** More than a page of history holds, so that catching up never takes an old message for a missed one. */
    private static final int REMEMBERED = 10_000;

    private final View view;
    private final Map<String, Message> open = new LinkedHashMap<>();
    private final SequencedSet<String> ended = new LinkedHashSet<>();

    /** Outcomes wait here for their terminal event, which may carry the last of the reply. */
    private final Map<String, Message> ending = new LinkedHashMap<>();

    /** Those that have been shown, by open message. */
    private final Map<String, Set<String>> notices = new HashMap<>();

    /** The text of the run whose lead ended last. */
    private String lastReply = "";

    KnownMessages(View view) {
        this.view = view;
    }

    List<Message> open() {
        return List.copyOf(open.values());
    }

    boolean hasEnded(String id) {
        return ended.contains(id);
    }

    Optional<Message> find(String id) {
        return Optional.ofNullable(open.get(id));
    }

    /** The message as a {@code <state>} of the protocol describes it. */
    Message described(JsonNode state, String text) {
        return find(state.path("runId").asString(""))
                .orElseGet(() -> Message.heardOf(state, text))
                .in(state);
    }

    void event(String name, JsonNode payload) {
        String id = payload.path("runId").asString("");
        if (hasEnded(id)) {
            return;
        }
        switch (name) {
            case "message.state" -> {
                Message message = described(payload, payload.path("text").asString(""));
                if (message.state().isOutcome()) {
                    ending.put(id, message);
                } else {
                    update(message);
                }
            }
            case "chat" -> chat(id, payload);
            case "session.notice" -> {
                if (!payload.path("repeatsOutcome").asBoolean(false) && !payload.has("questionId")) {
                    notice(id, payload.path("text").asString(""));
                }
            }
            case "run.activity" ->
                activity(payload.path("kind").asString(""), payload.path("name").asString(""));
            default -> {}
        }
    }

    private void chat(String id, JsonNode event) {
        String text = textOf(event.path("message"));
        if (event.path("state").asString("").equals("delta")) {
            // The message's state has said why it waits.
            if (event.has("message") && !event.has("waiting")) {
                view.writing(id, text);
            }
            return;
        }
        Message message = ending.get(id);
        if (message != null) {
            end(message, text);
        } else {
            unprompted(id, text);
        }
    }

    void notice(String id, String text) {
        if (!hasEnded(id)
                && notices.computeIfAbsent(id, first -> new HashSet<>()).add(text)) {
            view.note(text);
        }
    }

    private void activity(String kind, String name) {
        switch (kind) {
            case "tool_started" -> view.toolStarted(name);
            case "tool_ended" -> view.toolEnded(name);
            default -> view.status(name);
        }
    }

    /** The answer to {@code chat.send}. Only for an id that the gateway already had does it tell anything. */
    void acknowledged(JsonNode answer) {
        if (answer.has("state") && !hasEnded(answer.path("runId").asString(""))) {
            Message message = described(answer.path("state"), "");
            if (message.state().isOutcome()) {
                end(message, textOf(answer.path("message")));
            } else {
                update(message);
            }
        }
    }

    void update(Message message) {
        Message before = open.put(message.id(), message);
        if (before == null
                || before.state() != message.state()
                || before.deferred() != message.deferred()
                || !before.via().equals(message.via())) {
            view.changed(message);
        }
    }

    /** Shows a message that a run took, if it was not seen running. */
    void taken(Message message) {
        update(message.in(State.RUNNING, ""));
    }

    /** @param reply a lead's answer, what a run wrote after that before it was cut, or the answer to a command */
    void end(Message message, String reply) {
        if (hasEnded(message.id())) {
            return;
        }
        if (message.wasTaken()) {
            taken(message);
        }
        if (message.run().equals(message.id()) && message.wasTaken()) {
            view.written(message.id(), reply, message.state() == State.ANSWERED);
            lastReply = reply;
        } else if (message.wasTaken() && !reply.isEmpty()) {
            // As the rest of the run's text, so that what has streamed of it is not shown again.
            view.written(message.run(), lastReply + "\n" + reply, false);
        }
        forget(message.id());
        view.changed(message);
        if (message.isCommand()) {
            view.commandAnswered(reply);
        }
    }

    /** As the other, followed by a notice unless that has been shown. */
    void end(Message message, String reply, String notice) {
        boolean isNews = !hasEnded(message.id())
                && !notices.getOrDefault(message.id(), Set.of()).contains(notice);
        end(message, reply);
        if (isNews) {
            view.note(notice);
        }
    }

    /** A reply whose message this client never saw, such as a heartbeat's. */
    void unprompted(String run, String text) {
        if (!hasEnded(run)) {
            forget(run);
            view.written(run, text, true);
        }
    }

    /** Nothing more is shown about this id. */
    void forget(String id) {
        open.remove(id);
        ending.remove(id);
        notices.remove(id);
        ended.addLast(id);
        if (ended.size() > REMEMBERED) {
            ended.removeFirst();
        }
    }

    /** The text of a chat event's message or of an entry of the history. */
    static String textOf(JsonNode message) {
        JsonNode content = message.path("content");
        return (content.isArray() ? content.path(0).path("text") : content).asString("");
    }
}
