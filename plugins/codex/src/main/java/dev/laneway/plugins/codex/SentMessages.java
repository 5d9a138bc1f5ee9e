package dev.laneway.plugins.codex;

import dev.laneway.sdk.runtime.ConversationState;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import tools.jackson.databind.json.JsonMapper;

/**
 * Which messages may have reached the thread. Codex does not drop repeats, and a crash hides whether a request
 * arrived. So each message's client id is stored before it is sent, and a message that comes round again, in whatever
 * turn or batch, is sent only if the thread's history lacks that id.
 *
 * <p>An entry must outlast its run, which cannot tell a cancellation from a stop that will be resumed. The next turn
 * removes it.
 */
final class SentMessages {
    private static final String SENT_PREFIX = "sent.";
    private static final String TURN_KEY = "turn";
    private static final String TURN_MESSAGES_KEY = "turn.messages";

    private final ConversationState state;
    private final CodexThread thread;
    private final Set<String> turnMessages = new LinkedHashSet<>();

    SentMessages(Turn turn, CodexThread thread) {
        this.thread = thread;
        state = turn.state();
        turn.messages().forEach(message -> turnMessages.add(message.id()));
        List<String> earlier = List.of(
                JsonMapper.shared().readValue(state.get(TURN_MESSAGES_KEY).orElse("[]"), String[].class));
        if (state.get(TURN_KEY).equals(Optional.of(turn.id()))) {
            turnMessages.addAll(earlier);
        } else {
            earlier.stream().filter(id -> !turnMessages.contains(id)).forEach(id -> state.remove(SENT_PREFIX + id));
            state.put(TURN_KEY, turn.id());
        }
        storeTurnMessages();
    }

    /** Picks the messages that the thread does not have, and stores that they are about to be sent. */
    Delivery prepare(List<TurnMessage> messages) throws IOException, InterruptedException {
        Set<String> recorded = thread.recorded(messages.stream()
                .flatMap(message -> clientIdOf(message).stream())
                .collect(Collectors.toSet()));
        List<TurnMessage> unseen = messages.stream()
                .filter(message ->
                        clientIdOf(message).filter(recorded::contains).isEmpty())
                .toList();
        String clientId = UUID.randomUUID().toString();
        unseen.forEach(message -> state.put(SENT_PREFIX + message.id(), clientId));
        state.commit();
        return new Delivery(clientId, unseen);
    }

    /** These messages now end with this turn. */
    void joinedTurn(List<TurnMessage> messages) {
        messages.forEach(message -> turnMessages.add(message.id()));
        storeTurnMessages();
    }

    /** Codex is known not to have taken these, which spares their follow-up a search of the whole history. */
    void dropped(Delivery delivery) {
        delivery.messages().forEach(message -> state.remove(SENT_PREFIX + message.id()));
    }

    private Optional<String> clientIdOf(TurnMessage message) {
        return state.get(SENT_PREFIX + message.id());
    }

    private void storeTurnMessages() {
        state.put(TURN_MESSAGES_KEY, JsonMapper.shared().writeValueAsString(turnMessages));
    }
}
