package dev.laneway.gateway.terminal;

import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.gateway.client.GatewayException;
import dev.laneway.gateway.terminal.Message.Author;
import dev.laneway.gateway.terminal.Message.State;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The stops that the gateway has yet to carry out. They outlast a lost connection. */
final class Stops {
    private final String session;
    private final KnownMessages known;
    private final View view;
    private final Executor inOrder;

    /** The messages that were unacknowledged at a stop, which may have been lost too. They are never sent again. */
    private final Set<String> withdrawn = new HashSet<>();

    /** The last stop, until the gateway has answered it. */
    private @Nullable Stop unanswered;

    /** @param inOrder the thread that makes all calls here */
    Stops(String session, KnownMessages known, View view, Executor inOrder) {
        this.session = session;
        this.known = known;
        this.view = view;
        this.inOrder = inOrder;
    }

    /**
     * Cancels what the stop names, and what was typed before it.
     *
     * @param transmitted the ids of the unacknowledged messages that the gateway may have
     * @param client null while there is no connection
     */
    void begin(Stop stop, Set<String> transmitted, @Nullable GatewayClient client) {
        for (Message message : known.open()) {
            if (message.state() == State.SENDING && !transmitted.contains(message.id())) {
                known.end(message.in(State.CANCELLED, "it was never sent"), "");
            } else if (message.author() == Author.THIS_CLIENT && !stop.names(message)) {
                withdrawn.add(message.id());
                if (client != null) {
                    // If it has joined the run, it ends with that.
                    client.request("chat.abort", cancelOf(message), answer -> {}, failure -> {});
                }
            }
        }
        if (client != null) {
            unanswered = stop;
            transmit(stop, client);
        } else if (!known.open().isEmpty()) {
            unanswered = stop;
            view.note(
                    "Not connected. What is open will be cancelled once the gateway is back, unless it has moved on.");
        }
    }

    /** Repeats what may not have arrived, given the ids of the messages that the history lists. */
    void catchUp(Set<String> listed, GatewayClient client) {
        for (Message message : known.open()) {
            if (withdrawn.contains(message.id())) {
                withdraw(message, listed.contains(message.id()), client);
            }
        }
        if (unanswered != null) {
            transmit(unanswered, client);
        }
    }

    void forgetEnded() {
        withdrawn.removeIf(known::hasEnded);
    }

    private void transmit(Stop stop, GatewayClient client) {
        client.request(
                "chat.abort",
                stop.request(session),
                answer -> inOrder.execute(() -> answered(
                        stop,
                        answer.has("changed") && !stop.shown().isEmpty()
                                ? notStopped(answer.path("reason").asString(""))
                                : "")),
                failure -> {
                    if (failure.kind() != GatewayException.Kind.DISCONNECTED) {
                        inOrder.execute(() -> answered(stop, notStopped(failure)));
                    }
                });
    }

    private void answered(Stop stop, String problem) {
        if (stop.equals(unanswered)) {
            unanswered = null;
            if (!problem.isEmpty()) {
                view.note(problem);
            }
        }
    }

    private void withdraw(Message message, boolean arrived, GatewayClient client) {
        if (arrived) {
            client.request(
                    "chat.abort",
                    cancelOf(message),
                    answer -> answer.optional("reason").ifPresent(reason -> note(notStopped(reason.asString()))),
                    failure -> note(notStopped(failure)));
        } else {
            known.end(message.in(State.CANCELLED, "it never arrived"), "");
        }
    }

    private Map<String, Object> cancelOf(Message message) {
        return Map.of("sessionKey", session, "runId", message.id());
    }

    private void note(String text) {
        inOrder.execute(() -> view.note(text));
    }

    private static String notStopped(String reason) {
        return "Not stopped: " + reason + ".";
    }

    private static String notStopped(GatewayException failure) {
        return "Not stopped. " + failure.getMessage();
    }
}
