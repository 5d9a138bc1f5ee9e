package dev.laneway.gateway.protocol;

import dev.laneway.core.time.Timekeeper;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The connected clients, and who of them is told what. */
final class Audience {
    private static final long LIVE_INTERVAL_MS = 250;

    // Copied on write, since a transport may close a connection from within a send.
    private final Set<Client> clients = new CopyOnWriteArraySet<>();
    private final Set<Client> liveViews = new CopyOnWriteArraySet<>();
    private final Throttle liveChanges;

    private @Nullable Object shutdown;

    Audience(Timekeeper time) {
        liveChanges = new Throttle(time, this, LIVE_INTERVAL_MS, () -> {
            send(liveViews, "live.changed", Map.of("ts", time.wallClock()));
        });
    }

    /** The client gets the greeting first, and then every event that was published after it could have read that. */
    synchronized void add(Client client, Runnable greeting) {
        clients.add(client);
        greeting.run();
        if (shutdown != null) {
            send(Set.of(client), "shutdown", shutdown);
        }
    }

    void remove(Client client) {
        clients.remove(client);
        liveViews.remove(client);
    }

    int size() {
        return clients.size();
    }

    /** Tells those who follow a session, each under its own name for it. With nobody there, nothing is built. */
    void publish(Outgoing.Subject subject, String event, Function<String, Object> payloadForKey) {
        publish(subject, false, event, payloadForKey);
    }

    /** As the other, for what tells an admin more than a client. */
    void publishByReader(Outgoing.Subject subject, String event, Function<Reader, Object> payload) {
        tell(subject, false, event, payload);
    }

    /** As the other, and with {@code toAdmins} also tells an admin who does not follow the session. */
    void publish(Outgoing.Subject subject, boolean toAdmins, String event, Function<String, Object> payloadForKey) {
        tell(subject, toAdmins, event, reader -> payloadForKey.apply(reader.key()));
    }

    private synchronized void tell(
            Outgoing.Subject subject, boolean toAdmins, String event, Function<Reader, Object> payload) {
        Map<Reader, String> frames = new HashMap<>();
        for (Client client : clients) {
            if (client.follows(subject.session())
                    || (toAdmins && client.identity().isAdmin())) {
                String frame = frames.computeIfAbsent(
                        Reader.of(client.identity(), subject.session()),
                        reader -> Frames.event(event, payload.apply(reader)));
                client.outgoing().send(subject, frame);
            }
        }
    }

    /** Has those who show a session's rows read them again; with {@code all}, the settled ones too. */
    void rowsChanged(String session, boolean all) {
        clients.forEach(client -> client.watch().changed(session, all));
    }

    /** Tells every client, and each that connects from now on. */
    synchronized void announceShutdown(Object payload) {
        shutdown = payload;
        send(clients, "shutdown", payload);
    }

    /** Ends every connection, since each has missed events. A client that comes back reads the history again. */
    void sendAway() {
        clients.forEach(Client::sendAway);
    }

    void watchLive(Client client, boolean wanted) {
        if (wanted) {
            liveViews.add(client);
        }
        // Checked after adding, because the client may be closing at this very moment.
        if (!wanted || !clients.contains(client)) {
            liveViews.remove(client);
        }
    }

    /** Something that the admin's methods show may have changed. */
    synchronized void changed() {
        if (!liveViews.isEmpty()) {
            liveChanges.request();
        }
    }

    private static void send(Set<Client> recipients, String event, Object payload) {
        String frame = Frames.event(event, payload);
        recipients.forEach(client -> client.outgoing().send(frame));
    }
}
