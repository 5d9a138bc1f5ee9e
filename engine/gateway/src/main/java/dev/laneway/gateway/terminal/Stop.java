package dev.laneway.gateway.terminal;

import dev.laneway.gateway.terminal.Message.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A press of Esc. It names what the screen showed, so that it stops nothing else, however late it arrives.
 *
 * @param shown the open messages that the gateway had acknowledged
 */
record Stop(List<Message> shown) {
    static Stop pressedOn(List<Message> open) {
        return new Stop(open.stream()
                .filter(message -> message.state() != State.SENDING)
                .toList());
    }

    boolean names(Message message) {
        return shown.stream().anyMatch(known -> known.id().equals(message.id()));
    }

    /** The parameters of {@code chat.abort}. */
    Map<String, Object> request(String session) {
        Map<String, Object> seen = new HashMap<>();
        seen.put("newest", shown.stream().mapToLong(Message::number).max().orElse(0));
        shown.stream()
                .filter(message -> message.state() == State.RUNNING)
                .findAny()
                .ifPresent(message -> seen.put("runId", message.run()));
        return Map.of("sessionKey", session, "seen", seen);
    }
}
