package dev.laneway.plugins.llm.fake;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A model server on the loopback interface, for every {@link Protocol}. It holds each request until the test answers
 * it, or answers from a script. It refuses what the real service is documented to refuse, in that service's words.
 *
 * {@snippet :
 * Exchange exchange = model.next();
 * String asked = exchange.request().freshInput();
 * exchange.stream("Hel").answer("lo");
 * }
 *
 * <p>It is written on plain sockets, because the JDK's server cannot tell that a client has left.
 */
public final class ScriptedModel implements AutoCloseable {
    /** The one name of a model that the server does not have. */
    public static final String UNKNOWN_MODEL = "no-such-model";

    private final ServerSocket server = new ServerSocket(0, 512, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicInteger connections = new AtomicInteger();
    private final BlockingQueue<Exchange> held = new LinkedBlockingQueue<>();
    private final Queue<ModelRequest> requests = new ConcurrentLinkedQueue<>();
    private final Queue<String> refusals = new ConcurrentLinkedQueue<>();
    private final AtomicInteger summaries = new AtomicInteger();
    private final Host host = new Host();
    private volatile Script script = this::hold;
    private volatile Script summariser = exchange -> exchange.answer("Summary " + summaries.incrementAndGet() + ".");

    private ScriptedModel() throws IOException {}

    public static ScriptedModel start() {
        try {
            ScriptedModel model = new ScriptedModel();
            Thread.startVirtualThread(model::accept);
            return model;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The value for {@code runtimes.llm.baseUrl}. */
    public String baseUrl() {
        return "http://127.0.0.1:" + server.getLocalPort() + "/v1";
    }

    /** Gives each later request to the script, instead of holding it. */
    public void follow(Script script) {
        this.script = script;
    }

    /** Gives each later request for a summary to this script. Until then they get "Summary 1.", "Summary 2." and so on. */
    public void summariseWith(Script script) {
        summariser = script;
    }

    /** Takes on a service's rules and habits, from the next request on. */
    public ScriptedModel actAs(Service service) {
        host.service = service;
        return this;
    }

    /** Limits a request to this many of {@link ModelRequest#tokens()}. For Ollama it is the most that can be asked for. */
    public ScriptedModel limitWindow(int tokens) {
        host.window = tokens;
        return this;
    }

    /** Makes it a model that knows no tools. */
    public ScriptedModel withoutTools() {
        host.knowsTools = false;
        return this;
    }

    /** Keeps a request for {@link #next()}. A script can call this for some requests. */
    public void hold(Exchange exchange) {
        held.add(exchange);
    }

    /** Waits for the next held request. */
    public Exchange next() throws InterruptedException {
        return Patience.take(held, "a request to the model");
    }

    /** Every request so far, oldest first. */
    public List<ModelRequest> requests() {
        return List.copyOf(requests);
    }

    /** The faults in requests that a client could have avoided. */
    public List<String> violations() {
        return List.copyOf(host.violations);
    }

    /** The body of every refusal by the server's rules, also by those that a client cannot know in advance. */
    public List<String> refusals() {
        return List.copyOf(refusals);
    }

    /** How many connections clients have opened. */
    public int connections() {
        return connections.get();
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = server.accept();
                sockets.add(socket);
                connections.incrementAndGet();
                Thread.startVirtualThread(() -> serve(socket));
            }
        } catch (IOException closed) {
            // Closing the server is how this loop ends.
        }
    }

    private void serve(Socket socket) {
        CountDownLatch disconnected = new CountDownLatch(1);
        try (socket) {
            socket.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(socket.getInputStream());
            while (true) {
                String route = line(in).replace(" HTTP/1.1", "");
                Optional<Protocol> protocol = Protocol.at(route.replaceFirst("^POST ", ""));
                Exchange exchange =
                        new Exchange(read(protocol.orElse(Protocol.OLLAMA), in), host, socket, disconnected);
                if (protocol.isPresent()) {
                    requests.add(exchange.request());
                }
                Thread.startVirtualThread(() -> dispatch(route, protocol.isPresent(), exchange));
            }
        } catch (IOException clientLeft) {
            disconnected.countDown();
            sockets.remove(socket);
        }
    }

    private void dispatch(String route, boolean isChat, Exchange exchange) {
        ModelRequest request = exchange.request();
        try {
            if (isChat) {
                Rules.check(request, host);
                (request.asksForSummary() ? summariser : script).respond(exchange);
            } else {
                JsonNode answer = OllamaModels.answer(route, request, host)
                        .orElseThrow(() -> new Refusal(404, "404 page not found: " + route));
                exchange.respond(200, "application/json", answer.toString());
            }
        } catch (Refusal refusal) {
            refusals.add(refusal.body());
            if (refusal.isForeseeable()) {
                host.violations.add(refusal.body());
            }
            exchange.respond(refusal.status(), "application/json", refusal.body());
        } catch (InterruptedException e) {
            exchange.dropConnection();
        }
    }

    private static ModelRequest read(Protocol protocol, InputStream in) throws IOException {
        Map<String, String> headers = new HashMap<>();
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
            String[] header = line.split(":", 2);
            headers.put(header[0].toLowerCase(Locale.ROOT), header[1].strip());
        }
        int length = Integer.parseInt(headers.getOrDefault("content-length", "0"));
        byte[] body = in.readNBytes(length);
        if (body.length < length) {
            throw new EOFException();
        }
        return new ModelRequest(protocol, headers, JsonMapper.shared().readTree(body));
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

    /** Answers a request, on a virtual thread of its own. It may block. */
    @FunctionalInterface
    public interface Script {
        void respond(Exchange exchange) throws InterruptedException;
    }
}
