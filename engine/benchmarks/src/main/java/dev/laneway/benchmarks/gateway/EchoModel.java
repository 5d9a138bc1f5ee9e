package dev.laneway.benchmarks.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.ByteStreams;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A Chat Completions server that at once answers with the request's last marker, and notes when that first came. It shares
 * the cores with the gateway that is measured, so it parses no JSON and answers with one write.
 */
final class EchoModel implements AutoCloseable {
    private static final String MARKER = "MARK-";
    private static final String LENGTH = "content-length:";
    private static final String EVENTS = """
            data: {"id":"1","choices":[{"index":0,"delta":{"role":"assistant","content":"Got %s"}}]}

            data: {"id":"1","choices":[{"index":0,"delta":{},"finish_reason":"stop"}],\
            "usage":{"prompt_tokens":10,"completion_tokens":2,"total_tokens":12}}

            data: [DONE]

            """;

    private final ServerSocket server = new ServerSocket(0, 128, InetAddress.getLoopbackAddress());
    private final Map<String, Long> arrivals = new ConcurrentHashMap<>();
    private volatile int lastRequestBytes;

    EchoModel() throws IOException {
        Thread.ofPlatform().daemon().start(this::accept);
    }

    static String marker(long number) {
        return MARKER + number + ".";
    }

    String url() {
        return "http://127.0.0.1:" + server.getLocalPort() + "/v1";
    }

    /** When the first request with this marker began to arrive, by {@link System#nanoTime}. It is told once. */
    long takeArrival(String marker) {
        Long arrival = arrivals.remove(marker);
        if (arrival == null) {
            throw new IllegalStateException("The model was never asked about " + marker);
        }
        return arrival;
    }

    int lastRequestBytes() {
        return lastRequestBytes;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private void accept() {
        try {
            while (true) {
                Socket connection = server.accept();
                Thread.ofPlatform().daemon().start(() -> serve(connection));
            }
        } catch (IOException closed) {
            // The measurement is over.
        }
    }

    private void serve(Socket connection) {
        try (connection) {
            connection.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(connection.getInputStream());
            while (true) {
                connection.getOutputStream().write(answer(in).getBytes(ISO_8859_1));
            }
        } catch (IOException closed) {
            // A gateway that loses a request this way fails its turn, and with it the measurement.
        }
    }

    private String answer(InputStream in) throws IOException {
        int length = 0;
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
            if (line.toLowerCase(Locale.ROOT).startsWith(LENGTH)) {
                length = Integer.parseInt(line.substring(LENGTH.length()).strip());
            }
        }
        long arrival = System.nanoTime();
        byte[] bytes = new byte[length];
        ByteStreams.readFully(in, bytes);
        lastRequestBytes = length;
        String body = new String(bytes, ISO_8859_1);
        int start = body.lastIndexOf(MARKER);
        String marker = start < 0 ? "nothing" : body.substring(start, body.indexOf('.', start) + 1);
        arrivals.putIfAbsent(marker, arrival);
        String events = EVENTS.replace("%s", marker);
        return "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nContent-Length: " + events.length() + "\r\n\r\n"
                + events;
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
