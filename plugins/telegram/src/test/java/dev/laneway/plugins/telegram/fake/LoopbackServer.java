package dev.laneway.plugins.telegram.fake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.CharBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** HTTP/1.1 on plain sockets, since the JDK's server cannot tell whether the client of a long poll is still there. */
final class LoopbackServer implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();
    private final Set<Socket> busy = ConcurrentHashMap.newKeySet();
    private final Function<Request, Optional<Answer>> handler;

    /** A handler that gives no answer resets the connection. */
    LoopbackServer(Function<Request, Optional<Answer>> handler) throws IOException {
        this.handler = handler;
        Thread.ofPlatform().daemon().start(this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    void closeIdleConnections() throws IOException {
        for (Socket connection : connections) {
            if (!busy.contains(connection)) {
                connection.close();
            }
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket connection : connections) {
            connection.close();
        }
    }

    private void accept() {
        try {
            while (true) {
                Socket connection = listener.accept();
                connections.add(connection);
                Thread.ofPlatform().daemon().start(() -> serve(connection));
            }
        } catch (IOException closed) {
            // Closing the listener is the only way to end an accept.
        }
    }

    private void serve(Socket connection) {
        try (connection) {
            connection.setTcpNoDelay(true);
            BufferedReader in = new BufferedReader(new InputStreamReader(connection.getInputStream(), ISO_8859_1));
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                busy.add(connection);
                Optional<Answer> answer = handler.apply(new Request(line.split(" ", 3)[1], readForm(in), connection));
                if (answer.isEmpty()) {
                    connection.setSoLinger(true, 0);
                    return;
                }
                write(answer.get(), connection.getOutputStream());
                busy.remove(connection);
            }
        } catch (IOException hungUp) {
            // Clients may go away at any time.
        } finally {
            connections.remove(connection);
            busy.remove(connection);
        }
    }

    private static Map<String, String> readForm(BufferedReader in) throws IOException {
        int length = 0;
        String type = "";
        for (String header = in.readLine(); header != null && !header.isEmpty(); header = in.readLine()) {
            String[] parts = header.split(":", 2);
            if (parts[0].equalsIgnoreCase("Content-Length")) {
                length = Integer.parseInt(parts[1].strip());
            } else if (parts[0].equalsIgnoreCase("Content-Type")) {
                type = parts[1].strip();
            }
        }
        CharBuffer body = CharBuffer.allocate(length);
        while (body.hasRemaining()) {
            if (in.read(body) < 0) {
                throw new IOException("The request broke off");
            }
        }
        return Form.read(type, body.flip().toString());
    }

    private static void write(Answer answer, OutputStream out) throws IOException {
        StringBuilder head = new StringBuilder("HTTP/1.1 " + answer.status() + " Fake\r\n");
        answer.headers().forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
        head.append("Content-Length: " + answer.body().limit() + "\r\n\r\n");
        out.write(head.toString().getBytes(ISO_8859_1));
        out.write(answer.body().array());
    }

    record Request(String path, Map<String, String> form, Socket connection) {
        /** Only for a request that is not answered yet, whose client has nothing more to send. */
        boolean isClientWaiting() {
            try {
                connection.setSoTimeout(100);
                try {
                    return connection.getInputStream().read() >= 0;
                } finally {
                    connection.setSoTimeout(0);
                }
            } catch (IOException e) {
                return e instanceof SocketTimeoutException;
            }
        }
    }
}
