package dev.laneway.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** The network between a store and its server, which a test can make hold back bytes without a word. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final PostgresSettings direct;
    private final int serverPort;
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicInteger roundTrips = new AtomicInteger();
    private volatile CompletableFuture<Void> open = CompletableFuture.completedFuture(null);
    private volatile Trap trap = new Trap("no such text", Fault.NONE);

    Relay(PostgresSettings direct) throws IOException {
        this.direct = direct;
        serverPort = URI.create(direct.url().substring("jdbc:".length())).getPort();
        Thread.ofPlatform().daemon().start(this::accept);
    }

    PostgresSettings settings() {
        String url = direct.url().replace(":" + serverPort, ":" + listener.getLocalPort());
        return new PostgresSettings(url, direct.user(), direct.password());
    }

    /** Holds back everything, in both directions, until it is mended. */
    void cut() {
        open = new CompletableFuture<>();
    }

    void mend() {
        open.complete(null);
        trap.released.complete(null);
    }

    /** The fault strikes the next connection that sends this text. The result completes when it has. */
    CompletableFuture<Void> at(String text, Fault fault) {
        trap = new Trap(text, fault);
        return trap.sprung;
    }

    /** How many answers began on the connection that last sent the text of {@link #at}, since it did. */
    int roundTrips() {
        return roundTrips.get();
    }

    @Override
    public void close() throws IOException {
        mend();
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                for (Socket socket : List.of(client, server)) {
                    socket.setTcpNoDelay(true);
                    sockets.add(socket);
                }
                Link link = new Link();
                Thread.ofPlatform().daemon().start(() -> pass(client, server, link::request));
                Thread.ofPlatform().daemon().start(() -> pass(server, client, link::answer));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void pass(Socket from, Socket to, Filter filter) {
        byte[] buffer = new byte[1 << 16];
        try (from;
                to) {
            try {
                for (int read; (read = from.getInputStream().read(buffer)) > 0; ) {
                    open.join();
                    filter.pass(new String(buffer, 0, read, ISO_8859_1), to);
                }
            } finally {
                open.join();
            }
        } catch (IOException closed) {
            // Both ends are closed now.
        }
    }

    private static void send(String bytes, Socket to) throws IOException {
        to.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    }

    enum Fault {
        NONE,
        /** The server gets what comes before the text, and the rest once the relay is mended. */
        STALL,
        /** The server gets all of it, and the connection ends in the place of the answer. */
        LOSE_ANSWER
    }

    private static final class Trap {
        final String text;
        final Fault fault;
        final CompletableFuture<Void> sprung = new CompletableFuture<>();
        final CompletableFuture<Void> released = new CompletableFuture<>();

        Trap(String text, Fault fault) {
            this.text = text;
            this.fault = fault;
        }
    }

    private interface Filter {
        void pass(String bytes, Socket to) throws IOException;
    }

    private final class Link {
        private final AtomicBoolean asked = new AtomicBoolean();
        private volatile Trap struck;

        void request(String bytes, Socket server) throws IOException {
            Trap now = trap;
            int at = now.sprung.isDone() ? -1 : bytes.indexOf(now.text);
            asked.set(true);
            if (at >= 0) {
                struck = now;
                roundTrips.set(0);
                send(bytes.substring(0, at), server);
                now.sprung.complete(null);
                if (now.fault == Fault.STALL) {
                    now.released.join();
                }
            }
            send(bytes.substring(Math.max(at, 0)), server);
        }

        void answer(String bytes, Socket client) throws IOException {
            if (struck != null && struck.fault == Fault.LOSE_ANSWER) {
                throw new IOException("lost");
            }
            if (struck == trap && asked.getAndSet(false)) {
                roundTrips.incrementAndGet();
            }
            send(bytes, client);
        }
    }
}
