package dev.laneway.gateway.terminal;

import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.gateway.terminal.Message.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Goes through one answer of {@code chat.history}, and passes on whatever this client has not heard. */
final class CatchUp {
    private final KnownMessages known;
    private final View view;
    private final Downloads downloads;
    private final GatewayClient client;
    private final Set<String> listed = new HashSet<>();
    private final Set<String> failed = new HashSet<>();

    /** By lead, or by the steer that has a run's unfinished text. */
    private final Map<String, String> texts = new HashMap<>();

    private final Map<String, String> commandReplies = new HashMap<>();

    private final Map<String, String> lastNotices = new HashMap<>();

    /** The runs of which this client has shown nothing yet. */
    private final Set<String> unmet = new HashSet<>();

    /** By run. Its text follows its last message, and their outcomes belong after the text. */
    private final Map<String, List<Message>> awaitingText = new HashMap<>();

    CatchUp(KnownMessages known, View view, Downloads downloads, GatewayClient client) {
        this.known = known;
        this.view = view;
        this.downloads = downloads;
        this.client = client;
    }

    /**
     * Returns the ids of the messages that the history lists.
     *
     * @param wanted what ended before this many last entries is passed over in silence
     */
    Set<String> with(JsonNode history, int wanted) {
        List<JsonNode> entries = history.path("messages").valueStream().toList();
        Set<String> stillOpen = new HashSet<>();
        for (JsonNode entry : entries) {
            switch (entry.path("kind").asString("")) {
                case "answer", "partial" -> texts.put(idOf(entry), KnownMessages.textOf(entry));
                case "command" -> commandReplies.put(idOf(entry), KnownMessages.textOf(entry));
                case "notice" -> {
                    if (!entry.has("questionId")) {
                        lastNotices.put(idOf(entry), KnownMessages.textOf(entry));
                    }
                }
                case "message" -> {
                    listed.add(idOf(entry));
                    if (known.find(idOf(entry)).filter(Message::wasTaken).isEmpty()) {
                        unmet.add(idOf(entry));
                    }
                    State state = messageOf(entry).state();
                    if (!state.isOutcome()) {
                        stillOpen.add(idOf(entry));
                    } else if (state == State.FAILED) {
                        failed.add(idOf(entry));
                    }
                }
                default -> {}
            }
        }
        List<JsonNode> unwanted = entries.subList(0, Math.max(0, entries.size() - wanted));
        unwanted.stream().filter(entry -> entry.has("file")).forEach(entry -> downloads.passOver(entry.path("file")));
        unwanted.stream()
                .map(CatchUp::idOf)
                .filter(id -> !stillOpen.contains(id))
                .forEach(known::forget);
        for (JsonNode entry : entries) {
            switch (entry.path("kind").asString("")) {
                case "message" -> message(messageOf(entry));
                case "notice" -> {
                    // A failure's outcome may still be waiting for its run's text.
                    if (listed.contains(idOf(entry)) && !failed.contains(idOf(entry)) && !entry.has("questionId")) {
                        known.notice(idOf(entry), KnownMessages.textOf(entry));
                    }
                }
                case "file" -> downloads.save(entry.path("file"), client);
                case "answer", "partial" -> {
                    if (stillOpen.contains(idOf(entry))) {
                        earlier(idOf(entry), KnownMessages.textOf(entry));
                    } else {
                        reply(idOf(entry), KnownMessages.textOf(entry));
                    }
                }
                default -> {}
            }
        }
        awaitingText.values().forEach(messages -> messages.forEach(message -> end(message, "")));
        liveRun(history.path("inFlightRun"));
        return listed;
    }

    private void message(Message message) {
        if (known.hasEnded(message.id())) {
            return;
        }
        if (!message.state().isOutcome()) {
            known.update(message);
        } else if (message.wasTaken() && texts.containsKey(message.run())) {
            known.taken(message);
            awaitingText
                    .computeIfAbsent(message.run(), run -> new ArrayList<>())
                    .add(message);
        } else {
            end(message, commandReplies.getOrDefault(message.id(), ""));
        }
    }

    private void reply(String run, String text) {
        List<Message> messages = awaitingText.getOrDefault(run, List.of());
        messages.stream()
                .filter(message -> message.id().equals(run))
                .findFirst()
                .ifPresentOrElse(lead -> end(lead, text), () -> known.unprompted(run, text));
        messages.forEach(message -> end(message, texts.getOrDefault(message.id(), "")));
    }

    /** The notice that an admin cancelled a message is listed after it, and is shown only while it is open. */
    private void end(Message message, String text) {
        String notice = lastNotices.get(message.id());
        if (message.state() == State.CANCELLED && notice != null) {
            known.end(message, text, notice);
        } else {
            known.end(message, text);
        }
    }

    /** What a run had sent before a restart or an outage cut it. Its text starts afresh, and will not repeat that. */
    private void earlier(String run, String text) {
        if (unmet.contains(run) && !text.isEmpty()) {
            view.writing(run + " before", text);
        }
    }

    private void liveRun(JsonNode run) {
        if (run.isObject() && !known.hasEnded(idOf(run))) {
            earlier(idOf(run), run.path("earlier").asString(""));
            view.writing(idOf(run), run.path("text").asString(""));
            view.status(run.path("activity").asString("").replaceFirst("^tool call ", "tool "));
        }
    }

    private Message messageOf(JsonNode entry) {
        return known.described(entry.path("state"), KnownMessages.textOf(entry));
    }

    private static String idOf(JsonNode entry) {
        return (entry.has("state") ? entry.path("state") : entry).path("runId").asString("");
    }
}
