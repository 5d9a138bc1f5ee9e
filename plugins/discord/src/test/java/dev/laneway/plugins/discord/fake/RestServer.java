package dev.laneway.plugins.discord.fake;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.laneway.testkit.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Stream;

/** What all requests share: the token, the user agent, the record, faults and rate limits. */
final class RestServer implements AutoCloseable {
    private static final Set<Endpoint> WITHOUT_TOKEN =
            EnumSet.of(Endpoint.DOWNLOAD, Endpoint.ACKNOWLEDGE_COMMAND, Endpoint.ANSWER_COMMAND);

    final List<Call> calls = new CopyOnWriteArrayList<>();
    final List<String> refusals = new CopyOnWriteArrayList<>();
    final List<Fault<Call, Answer>> faults = new CopyOnWriteArrayList<>();
    final Map<Endpoint, Duration> spacing = new ConcurrentHashMap<>();

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 50);
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    private final Map<String, Instant> bucketResets = new ConcurrentHashMap<>();
    private final Function<Call, Answer> handler;

    RestServer(Function<Call, Answer> handler) throws IOException {
        this.handler = handler;
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        faults.forEach(Fault::abandon);
        server.stop(0);
        threads.shutdownNow();
    }

    // Closing an exchange that has no answer closes its connection.
    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Optional<Answer> outcome;
            try {
                outcome = answer(read(exchange));
            } catch (Refusal refusal) {
                outcome = Optional.of(refuse(refusal));
            }
            if (outcome.isPresent()) {
                Answer answer = outcome.get();
                answer.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(
                        answer.status(),
                        answer.body().limit() == 0 ? -1 : answer.body().limit());
                exchange.getResponseBody().write(answer.body().array());
            }
        }
    }

    private static Call read(HttpExchange exchange) throws IOException {
        Upload body = Upload.read(
                Objects.toString(exchange.getRequestHeaders().getFirst("Content-Type"), ""),
                exchange.getRequestBody().readAllBytes());
        String query = Objects.toString(exchange.getRequestURI().getQuery(), "");
        boolean authorized =
                ("Bot " + FakeDiscord.TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"));
        Optional<Call> call = Stream.of(Endpoint.values())
                .flatMap(endpoint -> endpoint
                        .match(
                                exchange.getRequestMethod(),
                                exchange.getRequestURI().getPath())
                        .map(ids ->
                                new Call(endpoint, ids, query, body.json(), body.files(), authorized, Instant.now()))
                        .stream())
                .findFirst();
        Refusal.unless(call.isPresent(), 404, 0, "404: Not Found");
        Endpoint endpoint = call.orElseThrow().endpoint();
        String agent = Objects.toString(exchange.getRequestHeaders().getFirst("User-Agent"), "");
        Refusal.unless(authorized || WITHOUT_TOKEN.contains(endpoint), 401, 0, "401: Unauthorized");
        Refusal.unless(endpoint == Endpoint.DOWNLOAD || agent.startsWith("DiscordBot ("), 403, 40333, "User agent");
        return call.orElseThrow();
    }

    private Optional<Answer> answer(Call call) {
        calls.add(call);
        for (Fault<Call, Answer> fault : faults) {
            if (fault.claims(call)) {
                return fault.apply(() -> performWithinLimit(call));
            }
        }
        return Optional.of(performWithinLimit(call));
    }

    private Answer performWithinLimit(Call call) {
        Duration gap = spacing.get(call.endpoint());
        if (gap == null) {
            return perform(call);
        }
        String bucket = call.endpoint() + " " + call.ids().stream().findFirst().orElse("");
        Instant reset = bucketResets.getOrDefault(bucket, Instant.MIN);
        if (call.time().isBefore(reset)) {
            refusals.add("You are being rate limited.");
            return Answer.rateLimited(Duration.between(call.time(), reset).toMillis() / 1000.0, false);
        }
        bucketResets.put(bucket, call.time().plus(gap));
        return perform(call)
                .with("X-RateLimit-Remaining", "0")
                .with("X-RateLimit-Reset-After", Double.toString(gap.toMillis() / 1000.0));
    }

    private Answer perform(Call call) {
        try {
            return handler.apply(call);
        } catch (Refusal refusal) {
            return refuse(refusal);
        }
    }

    private Answer refuse(Refusal refusal) {
        refusals.add(refusal.getMessage());
        return refusal.answer();
    }
}
