package dev.laneway.jsonrpc.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.json.JsonMapper;

/** One process of a {@link FakeProgram}. */
public final class Connection {
    private final Socket socket;
    private final Optional<ProcessHandle> process;
    private final List<String> arguments;

    Connection(Socket socket, String greeting) {
        List<String> words = List.of(greeting.split(" ", -1));
        this.socket = socket;
        process = ProcessHandle.of(Long.parseLong(words.getFirst()));
        arguments = words.subList(1, words.size());
    }

    public List<String> arguments() {
        return arguments;
    }

    /** A process that has ended may stay listed, with no command, until it is collected. */
    public boolean isRunning() {
        return process.flatMap(handle -> handle.info().command()).isPresent();
    }

    public void notify(String method, Object parameters) {
        write(Map.of("jsonrpc", "2.0", "method", method, "params", parameters));
    }

    /** Writes to standard error until the program is {@linkplain FakeProgram#begin ready}, and then to standard output. */
    public synchronized void print(String line) {
        try {
            socket.getOutputStream().write((line + "\n").getBytes(UTF_8));
        } catch (IOException ended) {
            exit();
        }
    }

    /** Has the process end, once it has passed on what was printed. */
    public void exit() {
        try {
            socket.shutdownOutput();
        } catch (IOException ended) {
            // It has ended already.
        }
    }

    void write(Map<String, ?> message) {
        print(JsonMapper.shared().writeValueAsString(message));
    }
}
