package dev.laneway.core.delivery;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.event.EventStream;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Via;
import dev.laneway.core.time.SerialExecutor;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.ReceiptChannel;
import dev.laneway.sdk.runtime.TurnMessage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;

/**
 * Shows on a channel that the agent is at work: typing while a route has anything waiting or running, and a receipt on
 * each message that could not run at once. It follows the event stream, so every way in which a message can end also
 * ends the typing.
 */
@Singleton
public final class Presence {
    private static final long MIN_TYPING_INTERVAL_MS = 500;

    private final ChannelConnections connections;
    private final DeliverySettings settings;
    private final Timekeeper time;
    private final Threads threads;
    private final Map<Route, BusyRoute> busy = new HashMap<>();

    @Inject
    Presence(ChannelConnections connections, DeliverySettings settings, Timekeeper time, Threads threads) {
        this.connections = connections;
        this.settings = settings;
        this.time = time;
        this.threads = threads;
    }

    public void follow(EventStream events) {
        connections.onConnect(this::connected);
        events.subscribe(event -> {
            if (event instanceof EngineEvent.MessageChanged(MessageStatus status)
                    && status.message().origin().viaOutbox()
                    && status.message().origin().role() == TurnMessage.Role.USER) {
                changed(status);
            }
        });
    }

    private synchronized void connected(String channel) {
        busy.values().stream().filter(it -> it.route.channel().equals(channel)).forEach(BusyRoute::startTyping);
    }

    private synchronized void changed(MessageStatus status) {
        Route route = status.message().route();
        if (!status.state().isOutcome()) {
            busy.computeIfAbsent(route, BusyRoute::new).startTyping();
        }
        BusyRoute state = busy.get(route);
        if (state != null) {
            state.update(status);
            if (state.open.isEmpty()) {
                busy.remove(route);
                state.renewal.cancel();
            }
        }
    }

    private final class BusyRoute {
        final Route route;
        final Map<Long, ReceiptChannel.Receipt> open = new HashMap<>();
        final SerialExecutor marks = new SerialExecutor(threads, "A receipt");
        Timekeeper.Timer renewal = Timekeeper.Timer.NONE;
        boolean typing;

        BusyRoute(Route route) {
            this.route = route;
        }

        void update(MessageStatus status) {
            Message message = status.message();
            ReceiptChannel.Receipt before = open.getOrDefault(message.number(), ReceiptChannel.Receipt.NONE);
            ReceiptChannel.Receipt after = receipt(status);
            if (status.state().isOutcome()) {
                open.remove(message.number());
            } else {
                open.put(message.number(), after);
            }
            if (after != before && settings.hasReceipts(route.channel())) {
                connections
                        .of(route)
                        .filter(connection -> connection.is(ReceiptChannel.class))
                        .ifPresent(connection -> marks.execute(() -> connection.mark(route, message.id(), after)));
            }
        }

        void startTyping() {
            if (!typing
                    && connections
                            .of(route)
                            .flatMap(ChannelConnection::typingInterval)
                            .isPresent()) {
                typing = true;
                renew();
            }
        }

        private void renew() {
            threads.startVirtual("Typing on " + route.channel(), this::type);
        }

        private void type() {
            ChannelConnection connection;
            long dueAt;
            synchronized (Presence.this) {
                connection = connections.of(route).orElse(null);
                if (open.isEmpty()
                        || connection == null
                        || connection.typingInterval().isEmpty()) {
                    typing = false;
                    return;
                }
                dueAt = time.now()
                        + Math.max(
                                MIN_TYPING_INTERVAL_MS,
                                connection.typingInterval().get().toMillis());
            }
            connection.typing(route);
            synchronized (Presence.this) {
                if (!open.isEmpty()) {
                    renewal = time.after(Math.max(0, dueAt - time.now()), this::renew);
                }
            }
        }
    }

    private static ReceiptChannel.Receipt receipt(MessageStatus status) {
        if (status.state() == MessageState.WAITING || status.state() == MessageState.STEERING) {
            return ReceiptChannel.Receipt.WAITING;
        }
        boolean joined = status.standing().via() == Via.STEER && status.state() != MessageState.CANCELLED;
        return joined ? ReceiptChannel.Receipt.STEERED : ReceiptChannel.Receipt.NONE;
    }
}
