package dev.laneway.core.internal.delivery;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.question.Questions;
import dev.laneway.core.internal.time.SerialExecutor;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.ReceiptChannel;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import dev.laneway.sdk.runtime.TurnMessage;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Shows on a channel that the agent is at work: typing while a route has anything waiting or running, and a receipt on
 * each message that could not run at once. It follows the event stream, so every way in which a message can end also
 * ends the typing.
 *
 * <p>These are only hints, so their memory and their threads are bounded: past a limit, a message gets none until it runs.
 */
@Singleton
public final class Presence {
    private static final Logger LOG = LoggerFactory.getLogger(Presence.class);
    private static final long MIN_TYPING_INTERVAL_MS = 500;

    // For each channel. Calls that are not yet made count too, since a platform may be slow.
    private static final int MAX_SHOWN_WAITING = 1000;
    private static final int MAX_SHOWN = 5000;
    private static final int THREADS = 32;

    private final ChannelConnections connections;
    private final Provider<DeliverySettings> settings;
    private final Questions questions;
    private final Store store;
    private final Timekeeper time;
    private final Threads threads;
    private final Map<String, BusyChannel> channels = new HashMap<>();

    /** A message from before this time may bear a receipt that is not known here. */
    private long followedSince;

    @Inject
    Presence(
            ChannelConnections connections,
            Provider<DeliverySettings> settings,
            Questions questions,
            Store store,
            Timekeeper time,
            Threads threads) {
        this.connections = connections;
        this.settings = settings;
        this.questions = questions;
        this.store = store;
        this.time = time;
        this.threads = threads;
    }

    public void follow(EventStream events) {
        connections.onConnect(this::connected);
        subscribe(events);
    }

    private synchronized void subscribe(EventStream events) {
        followedSince = time.wallClock();
        events.subscribe(Presence::matters, event -> {
            if (event instanceof EngineEvent.MessageChanged(MessageStatus status)) {
                changed(status);
            } else if (event instanceof EngineEvent.FellBehind) {
                catchUp(events);
            } else if (event instanceof EngineEvent.Missed) {
                readAgain();
            }
        });
    }

    private static boolean matters(EngineEvent event) {
        return event instanceof EngineEvent.MessageChanged(MessageStatus status)
                ? status.message().origin().viaOutbox()
                        && status.message().origin().role() == TurnMessage.Role.USER
                : event instanceof EngineEvent.Missed || event instanceof EngineEvent.FellBehind;
    }

    /** New events wait for the lock, so none is overtaken by what is read. */
    private synchronized void catchUp(EventStream events) {
        subscribe(events);
        readAgain();
    }

    /** The store knows how the shown messages stand. */
    private synchronized void readAgain() {
        for (BusyChannel channel : channels.values()) {
            for (BusyRoute route : List.copyOf(channel.routes.values())) {
                for (long number : List.copyOf(route.open.keySet())) {
                    read(number)
                            .ifPresentOrElse(entry -> changed(new MessageStatus(entry, 0)), () -> route.end(number));
                }
            }
        }
    }

    private Optional<Entry> read(long number) {
        try {
            return store.message(number);
        } catch (StoreException e) {
            LOG.debug("Message {} is no longer shown as open", number, e);
            return Optional.empty();
        }
    }

    private synchronized void connected(String id) {
        channel(id).routes.values().forEach(BusyRoute::startTyping);
    }

    private synchronized void changed(MessageStatus status) {
        Message message = status.message();
        BusyChannel channel = channel(message.route().channel());
        BusyRoute route = channel.routes.get(message.route());
        Receipt before = route == null ? null : route.open.get(message.number());
        Receipt after = receipt(status);
        if (before == null) {
            if (channel.load.get() >= (after == Receipt.WAITING ? MAX_SHOWN_WAITING : MAX_SHOWN)) {
                return;
            }
            before = message.admittedAt() < followedSince && after == Receipt.NONE ? Receipt.WAITING : Receipt.NONE;
        }
        if (!status.state().isOutcome()) {
            channel.routes
                    .computeIfAbsent(message.route(), key -> new BusyRoute(key, channel))
                    .show(message.number(), after);
        } else if (route != null) {
            route.end(message.number());
        }
        if (after != before && settings.get().hasReceipts(message.route().channel())) {
            mark(channel, message.route(), message.id(), after);
        }
    }

    private void mark(BusyChannel channel, Route route, String messageId, Receipt receipt) {
        connections
                .of(route)
                .filter(connection -> connection.is(ReceiptChannel.class))
                .ifPresent(connection ->
                        channel.call(channel.marking, route, () -> connection.mark(route, messageId, receipt)));
    }

    private BusyChannel channel(String id) {
        return channels.computeIfAbsent(id, key -> new BusyChannel());
    }

    private static Receipt receipt(MessageStatus status) {
        if (status.state() == MessageState.WAITING || status.state() == MessageState.STEERING) {
            return Receipt.WAITING;
        }
        boolean joined = status.entry().via() == Via.STEER && status.state() != MessageState.CANCELLED;
        return joined ? Receipt.STEERED : Receipt.NONE;
    }

    private final class BusyChannel {
        final Map<Route, BusyRoute> routes = new HashMap<>();
        final List<SerialExecutor> marking = executors("A receipt");
        final List<SerialExecutor> typing = executors("Typing");

        /** The messages that are shown, and the calls that have not returned. */
        final AtomicInteger load = new AtomicInteger();

        /** A route always gets the same executor, which keeps its calls in order. */
        void call(List<SerialExecutor> executors, Route route, Runnable call) {
            load.incrementAndGet();
            executors.get(Math.floorMod(route.hashCode(), THREADS)).execute(() -> {
                try {
                    call.run();
                } finally {
                    load.decrementAndGet();
                }
            });
        }

        private List<SerialExecutor> executors(String name) {
            return Stream.generate(() -> new SerialExecutor(threads, name))
                    .limit(THREADS)
                    .toList();
        }
    }

    private final class BusyRoute {
        final Route route;
        final BusyChannel channel;
        final Map<Long, Receipt> open = new HashMap<>();
        Timekeeper.Timer renewal = Timekeeper.Timer.NONE;
        boolean typing;

        BusyRoute(Route route, BusyChannel channel) {
            this.route = route;
            this.channel = channel;
        }

        void show(long number, Receipt receipt) {
            if (open.put(number, receipt) == null) {
                channel.load.incrementAndGet();
            }
            startTyping();
        }

        void end(long number) {
            if (open.remove(number) != null) {
                channel.load.decrementAndGet();
            }
            if (open.isEmpty()) {
                channel.routes.remove(route);
                renewal.cancel();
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
            channel.call(channel.typing, route, this::type);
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
            // While a question waits, it is the person's turn.
            if (!questions.isShownAt(route)) {
                connection.typing(route);
            }
            synchronized (Presence.this) {
                if (!open.isEmpty()) {
                    renewal = time.after(Math.max(0, dueAt - time.now()), this::renew);
                }
            }
        }
    }
}
