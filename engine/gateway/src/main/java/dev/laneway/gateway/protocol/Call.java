package dev.laneway.gateway.protocol;

import dev.laneway.core.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One request of a known client, until it has its one response. */
final class Call {
    private static final Logger LOG = LoggerFactory.getLogger(Call.class);

    private final Client client;
    private final Frames.Request request;
    private final List<Runnable> onAnswered = new ArrayList<>(3);
    private volatile Outgoing.@Nullable Hold hold;

    Call(Client client, Frames.Request request) {
        this.client = client;
        this.request = request;
    }

    Client client() {
        return client;
    }

    Identity identity() {
        return client.identity();
    }

    Params params() {
        return request.params();
    }

    /** The engine's key for the session that this parameter names. */
    String session(String parameter) {
        return identity().engineKey(params().text(parameter));
    }

    /** From now on, events about the subject reach the client only after this call's response. */
    void answerBeforeEventsOf(Outgoing.Subject subject) {
        hold = client.outgoing().hold(subject);
    }

    /** Gives something back once the response is on its way. */
    void whenAnswered(Runnable giveBack) {
        onAnswered.add(giveBack);
    }

    void answer(Object payload) {
        String frame;
        try {
            frame = Frames.response(request.id(), payload);
        } catch (RuntimeException | Error unwritable) {
            fail(unwritable);
            return;
        }
        respond(frame);
    }

    void fail(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        respond(Frames.refusal(request.id(), explain(cause)));
    }

    private Refusal explain(Throwable cause) {
        if (cause instanceof Refusal refusal) {
            return refusal;
        }
        if (cause instanceof StoreException) {
            return Refusal.unavailable(
                    identity().isAdmin() ? String.valueOf(cause.getMessage()) : "The store is out of service.", true);
        }
        LOG.error("A client's request failed", cause);
        return Refusal.unavailable("The request failed in the gateway, whose log has the cause.", false);
    }

    private void respond(String frame) {
        Outgoing.Hold held = hold;
        try {
            if (held == null) {
                client.outgoing().send(frame);
            } else {
                client.outgoing().release(held, frame);
            }
        } finally {
            onAnswered.forEach(Runnable::run);
        }
    }
}
