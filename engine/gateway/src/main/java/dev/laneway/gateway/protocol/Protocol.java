package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.event.Subscription;
import dev.laneway.core.time.SystemTime;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.gateway.home.Installation;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Serves an engine to any number of clients. Make it before the engine starts, so that it sees each run from its
 * beginning, and close it after the engine, so that clients learn how the last runs ended.
 */
public final class Protocol implements AutoCloseable {
    public static final int MAX_HANDSHAKE_BYTES = 64 << 10;

    /** Room for 20 MiB of attachments in base64, and the text. */
    public static final int MAX_FRAME_BYTES = 32 << 20;

    /** How much a client may leave unread before a transport cuts it off. */
    public static final int MAX_UNREAD_BYTES = 32 << 20;

    public static final long TICK_MS = 30_000;

    public static final int VERSION = 4;

    private static final List<String> EVENTS = List.of(
            "chat",
            "message.state",
            "run.activity",
            "session.notice",
            "session.idle",
            "live.changed",
            "shutdown",
            "tick");

    private static final Executor WORKERS =
            work -> Thread.ofVirtual().name("A request").start(work);

    private final Timekeeper time;
    private final Runnable stopTimers;
    private final Methods methods = new Methods(WORKERS);
    private final Audience audience;
    private final StatusMethods status;
    private final Subscription subscription;

    public Protocol(Laneway laneway) {
        this(laneway, new SystemTime());
    }

    private Protocol(Laneway laneway, SystemTime time) {
        this(laneway, time, time::close);
    }

    Protocol(Laneway laneway, Timekeeper time, Runnable stopTimers) {
        this.time = time;
        this.stopTimers = stopTimers;
        audience = new Audience(time);
        Relay relay = new Relay(laneway, audience, time);
        Timeline timeline = new Timeline(time);
        status = new StatusMethods(laneway, timeline, audience, time);
        status.addTo(methods);
        new ChatMethods(laneway, time, WORKERS).addTo(methods);
        new SessionMethods(laneway, time).addTo(methods);
        new OperatorMethods(laneway, audience).addTo(methods);
        subscription = laneway.subscribe(event -> {
            timeline.accept(event);
            if (event instanceof EngineEvent.OfSession ofSession) {
                relay.accept(ofSession);
            }
            if (!(event instanceof EngineEvent.RunText)) {
                audience.changed();
            }
        });
        relay.restore();
    }

    /** Loads the JSON library. That takes a while, so a program may have it done while it opens the engine. */
    public static void preload() {
        Frames.read(Frames.event("tick", new Payload()));
    }

    /**
     * Connects a client in this process, with no handshake and no ticks.
     *
     * @param framesOut gets one frame at a time, on any thread. It must neither block nor call the connection.
     */
    public Connection open(Identity identity, Consumer<String> framesOut) {
        Peer inProcess = new Peer() {
            @Override
            public void send(String frame) {
                framesOut.accept(frame);
            }

            @Override
            public void authenticated() {}

            @Override
            public void expel(String reason) {
                throw new IllegalArgumentException(reason);
            }
        };
        return admit(identity, inProcess, () -> {});
    }

    /** Sends the challenge to a client that has yet to show one of these tokens. */
    public Connection accept(Peer peer, Function<String, Optional<Identity>> tokens) {
        Handshake handshake = new Handshake(this, peer, tokens, time);
        handshake.challenge();
        return handshake;
    }

    public int clients() {
        return audience.size();
    }

    public void announceShutdown() {
        audience.announceShutdown(new Payload().with("reason", "Laneway is stopping."));
    }

    @Override
    public void close() {
        subscription.close();
        stopTimers.run();
    }

    Client admit(Identity identity, Peer peer, Runnable greeting) {
        Client client = new Client(identity, peer, methods, audience, WORKERS);
        audience.add(client, greeting);
        return client;
    }

    Payload hello(Identity identity) {
        List<String> scopes = identity.isAdmin()
                ? List.of("operator.admin", "operator.read", "operator.write")
                : List.of("operator.read", "operator.write");
        Payload snapshot = new Payload()
                .withAll("presence", List.of())
                .with("health", status.health())
                .with("stateVersion", new Payload().with("presence", 0).with("health", 0))
                .with("uptimeMs", status.uptimeMs());
        return new Payload()
                .with("type", "hello-ok")
                .with("protocol", VERSION)
                .with(
                        "server",
                        new Payload()
                                .with("version", Installation.version())
                                .with("connId", UUID.randomUUID().toString()))
                .with(
                        "features",
                        new Payload()
                                .withTexts("methods", methods.namesFor(identity))
                                .withTexts("events", EVENTS))
                .with("snapshot", snapshot)
                .with(
                        "auth",
                        new Payload()
                                .with("role", "operator")
                                .withTexts("scopes", scopes)
                                .with("name", identity.name())
                                .with("admin", identity.isAdmin()))
                .with(
                        "policy",
                        new Payload()
                                .with("maxPayload", MAX_FRAME_BYTES)
                                .with("maxBufferedBytes", MAX_UNREAD_BYTES)
                                .with("tickIntervalMs", TICK_MS));
    }
}
