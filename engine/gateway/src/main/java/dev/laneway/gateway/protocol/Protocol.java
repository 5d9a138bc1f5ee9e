package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.time.SystemTime;
import dev.laneway.core.time.Timekeeper;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    private static final Executor WORKERS =
            work -> Thread.ofVirtual().name("A request").start(work);

    private final Timekeeper time;
    private final Runnable stopTimers;
    private final Methods methods = new Methods(WORKERS);
    private final Audience audience;
    private final StatusMethods status;
    private final LargeFrames largeFrames;
    private final Relay relay;
    private final Timeline timeline;
    private final LastingSubscription subscription;

    /** For clients in this process, whose frames come whole and so never wait in a file. */
    public Protocol(Laneway laneway) {
        this(laneway, Path.of(System.getProperty("java.io.tmpdir")));
    }

    /** @param scratch a directory in which large frames wait while they arrive */
    public Protocol(Laneway laneway, Path scratch) {
        this(laneway, scratch, new SystemTime());
    }

    private Protocol(Laneway laneway, Path scratch, SystemTime time) {
        this(laneway, scratch, time, time::close);
    }

    Protocol(Laneway laneway, Path scratch, Timekeeper time, Runnable stopTimers) {
        this.time = time;
        this.stopTimers = stopTimers;
        largeFrames = new LargeFrames(scratch);
        audience = new Audience(time);
        relay = new Relay(laneway, audience, time);
        timeline = new Timeline(time);
        status = new StatusMethods(laneway, timeline, audience, time);
        status.addTo(methods);
        new ChatMethods(laneway, time, WORKERS).addTo(methods);
        new SessionMethods(laneway).addTo(methods);
        new SessionListing(laneway, time, WORKERS).addTo(methods);
        ChatRows.addTo(methods, laneway);
        new ReplyMethods(laneway).addTo(methods);
        new ApprovalMethods(laneway).addTo(methods);
        new QueueMethods(laneway, time).addTo(methods);
        new InboxMethods(laneway.inbox()).addTo(methods);
        new OutboxMethods(laneway.outbox(), audience).addTo(methods);
        new UsageMethods(laneway.usage()).addTo(methods);
        new OperatorMethods(laneway, audience).addTo(methods);
        new RecordMethods(laneway, timeline, audience).addTo(methods);
        ReloadMethods.addTo(methods, laneway, audience);
        subscription = new LastingSubscription(laneway, this::accept);
    }

    private void accept(EngineEvent event) {
        timeline.accept(event);
        if (event instanceof EngineEvent.OfSession ofSession) {
            relay.accept(ofSession);
        } else if (event instanceof EngineEvent.FellBehind || event instanceof EngineEvent.Missed) {
            // Every client catches up after a lost connection, and the protocol has no other way to make all of them.
            relay.forget();
            audience.sendAway();
        }
        if (!(event instanceof EngineEvent.RunText)) {
            audience.changed();
        }
    }

    LastingSubscription subscription() {
        return subscription;
    }

    /**
     * Loads the JSON library, and has it study the records of a first turn. That takes a while, so a program may have
     * it done while it opens the engine.
     */
    public static void preload() {
        Frames.read(Frames.event("tick", Map.of("ts", 0L)));
        Frames.response("", HelloJson.of(Identity.ADMIN, List.of(), Map.of("ok", true), 0));
        List.of(ChatMethods.Acknowledgement.class, StateJson.class, DeltaJson.class, EndingJson.class)
                .forEach(Wire.JSON::writerFor);
    }

    /**
     * Connects a client in this process, with no handshake and no ticks.
     *
     * @param framesOut gets one frame at a time, on any thread. It must neither block nor call the connection.
     * @param lost gets the reason if the protocol ends the connection
     */
    public ClientConnection open(Identity identity, Consumer<String> framesOut, Consumer<String> lost) {
        Peer inProcess = new Peer() {
            @Override
            public void send(String frame) {
                framesOut.accept(frame);
            }

            @Override
            public void authenticated(Identity known) {}

            @Override
            public void end(Cause cause, String reason) {
                lost.accept(reason);
            }
        };
        return admit(identity, inProcess, () -> {});
    }

    /** Sends the challenge to a client that has yet to show one of these tokens. */
    public ClientConnection accept(Peer peer, Function<String, Optional<Identity>> tokens) {
        Handshake handshake = new Handshake(this, peer, tokens, time);
        handshake.challenge();
        return handshake;
    }

    public int clients() {
        return audience.size();
    }

    public void announceShutdown() {
        audience.announceShutdown(Map.of("reason", "Laneway is stopping."));
    }

    @Override
    public void close() {
        subscription.close();
        stopTimers.run();
    }

    Client admit(Identity identity, Peer peer, Runnable greeting) {
        Client client = new Client(identity, peer, methods, audience, largeFrames, WORKERS);
        audience.add(client, greeting);
        return client;
    }

    HelloJson hello(Identity identity) {
        return HelloJson.of(identity, methods.namesFor(identity), status.health(), status.uptimeMs());
    }
}
