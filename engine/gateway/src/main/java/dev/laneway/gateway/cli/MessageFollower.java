package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.text;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.gateway.console.Printable;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Follows one sent message on one connection, and notes in the result of {@code laneway send} what becomes of it. */
final class MessageFollower implements GatewayClient.Listener {
    private final String id;
    private final boolean waits;
    private final ObjectNode result;
    private final Consumer<String> progress;
    private final BlockingQueue<Heard> heard = new LinkedBlockingQueue<>();

    /** A message that joins another's run is answered under that one's id, whose ending comes first. */
    private String lastAnswer = "";

    /** @param waits whether to follow it to its outcome, and not only until it is stored */
    MessageFollower(String id, boolean waits, ObjectNode result, Consumer<String> progress) {
        this.id = id;
        this.waits = waits;
        this.result = result;
        this.progress = progress;
    }

    @Override
    public void event(String name, JsonNode payload) {
        if (!text(payload, "state").equals("delta")) {
            heard.add(new Event(name, payload));
        }
    }

    @Override
    public void lost(String reason) {
        heard.add(new Lost(reason));
    }

    /** Takes the answer to {@code chat.send}, and blocks. Returns why the connection ended, if it did so first. */
    Optional<String> follow(JsonNode acknowledgement) {
        boolean isOver = acknowledgement.has("state") && noteRepeat(acknowledgement);
        while (!isOver) {
            switch (Uninterruptibles.takeUninterruptibly(heard)) {
                case Event(String name, JsonNode payload) -> isOver = note(name, payload);
                case Lost(String reason) -> {
                    return Optional.of(reason);
                }
            }
        }
        return Optional.empty();
    }

    /** The gateway had the message already. Returns whether nothing is left to wait for. */
    private boolean noteRepeat(JsonNode acknowledgement) {
        noteState(acknowledgement.path("state"));
        if (waits && text(result, "state").equals("answered")) {
            result.put("answer", replyIn(acknowledgement));
        }
        return !waits || !text(acknowledgement, "status").equals("in_flight");
    }

    /** Returns whether nothing is left to wait for. */
    private boolean note(String event, JsonNode payload) {
        boolean isOwn = text(payload, "runId").equals(id);
        if (event.equals("message.state") && isOwn) {
            noteState(payload);
            return !waits;
        }
        if (event.equals("chat") && payload.has("outcome")) {
            if (text(payload, "runId").equals(text(payload, "takenBy"))) {
                lastAnswer = replyIn(payload);
            }
            if (isOwn && text(payload, "outcome").equals("answered")) {
                result.put("answer", payload.has("takenBy") ? lastAnswer : replyIn(payload));
            }
            return isOwn;
        }
        if (waits) {
            tell(event, payload);
        }
        return false;
    }

    private void tell(String event, JsonNode payload) {
        if (event.equals("session.notice") && !payload.path("repeatsOutcome").asBoolean()) {
            progress.accept(Printable.lines(text(payload, "text")));
        } else if (event.equals("run.file")) {
            progress.accept(Printable.line("The agent sent the file " + text(payload.path("file"), "fileName")
                    + ", which the web page and laneway tui can fetch."));
        }
    }

    private void noteState(JsonNode state) {
        result.removeAll();
        Stream.of("number", "sessionKey", "state", "reason")
                .filter(state::has)
                .forEach(field -> result.set(field, state.get(field)));
    }

    private static String replyIn(JsonNode payload) {
        return payload.at("/message/content/0/text").asString("");
    }

    private sealed interface Heard {}

    private record Event(String name, JsonNode payload) implements Heard {}

    private record Lost(String reason) implements Heard {}
}
