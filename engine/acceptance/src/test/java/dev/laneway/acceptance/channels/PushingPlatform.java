package dev.laneway.acceptance.channels;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A platform that by itself pushes each message once, confirmed or not. Messages are numbered from zero, and go to the
 * chats in turn. A connection's first line says what it is for: the stream of messages, a name, or a reply.
 */
final class PushingPlatform implements AutoCloseable {
    static final int CHATS = 8;

    /** How many messages may be on their way unconfirmed, and how many more follow a goodbye. */
    static final int WINDOW = 4;

    final Set<Integer> confirmed = ConcurrentHashMap.newKeySet();
    final AtomicInteger pushed = new AtomicInteger();
    final AtomicInteger streams = new AtomicInteger();

    /** By idempotency key, in the order of their first arrival: the message that each answers, and its text. */
    private final Map<String, Map.Entry<String, String>> replies = new LinkedHashMap<>();

    private final ServerSocket server = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Semaphore toPush = new Semaphore(0);
    private volatile CountDownLatch names = new CountDownLatch(0);
    private volatile Socket latestStream;

    PushingPlatform() throws IOException {
        var unused = threads.submit(() -> {
            while (true) {
                Socket socket = server.accept();
                var unusedToo = threads.submit(() -> serve(socket));
            }
        });
    }

    int port() {
        return server.getLocalPort();
    }

    /** Has this many more messages pushed, as fast as they are confirmed. */
    void push(int count) {
        toPush.release(count);
    }

    /** Pushes again what has not been confirmed. No other message may be on its way. */
    void repeatUnconfirmed() throws IOException {
        for (int number = 0; number < pushed.get(); number++) {
            if (!confirmed.contains(number)) {
                write(latestStream, number);
            }
        }
    }

    boolean hasPushedAll() {
        return toPush.availablePermits() == 0;
    }

    /** No name is looked up until the result is run, so what is confirmed meanwhile stays in the inbox. */
    Runnable holdNames() {
        names = new CountDownLatch(1);
        return names::countDown;
    }

    synchronized List<Map.Entry<String, String>> replies() {
        return List.copyOf(replies.values());
    }

    private boolean serve(Socket socket) throws Exception {
        try (socket) {
            BufferedReader lines = PushedChannel.linesOf(socket);
            String[] words = lines.readLine().split(" ", 4);
            switch (words[0]) {
                case "STREAM" -> stream(socket, lines);
                case "NAME" -> names.await();
                default -> record(words[2], words[1], words[3]);
            }
            if (!words[0].equals("STREAM")) {
                PushedChannel.write(socket, "ok");
            }
            return true;
        }
    }

    private synchronized void record(String key, String answers, String text) {
        replies.putIfAbsent(key, Map.entry(answers, text));
    }

    private void stream(Socket socket, BufferedReader lines) throws Exception {
        Semaphore window = new Semaphore(WINDOW);
        Lock writing = new ReentrantLock();
        Future<?> traffic = threads.submit(() -> {
            while (true) {
                window.acquire();
                toPush.acquire();
                writing.lock();
                try {
                    if (socket.isOutputShutdown()) {
                        return null;
                    }
                    pushOne(socket);
                } finally {
                    writing.unlock();
                }
            }
        });
        latestStream = socket;
        streams.incrementAndGet();
        try {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.equals("BYE")) {
                    writing.lock();
                    try {
                        // What had left before the goodbye arrived. The channel gets it while it is being stopped.
                        for (int i = 0; i < WINDOW; i++) {
                            pushOne(socket);
                        }
                        socket.shutdownOutput();
                    } finally {
                        writing.unlock();
                    }
                } else {
                    confirmed.add(Integer.valueOf(line));
                    window.release();
                }
            }
        } finally {
            traffic.cancel(true);
        }
    }

    private void pushOne(Socket socket) throws IOException {
        write(socket, pushed.getAndIncrement());
    }

    private static void write(Socket socket, int number) throws IOException {
        PushedChannel.write(socket, "chat" + number % CHATS + " " + number);
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }
}
