package dev.laneway.acceptance.crash;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;

import dev.laneway.acceptance.crash.Evidence.Sighting;
import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.Nodes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Keeps a connection to each node, notes the events of all, and gives each request to one of them by chance. */
final class AnyNode implements Traffic.Gateway {
    /** After this, a sender tries again under the same id. The first try may still be carried out. */
    static final Duration ONE_TRY = Duration.ofSeconds(4);

    static final Duration BETWEEN_TRIES = Duration.ofMillis(200);

    private final Nodes nodes;
    private final Random random;
    private final InOrder sessions = new InOrder();
    private final Map<Integer, Client> connected = new ConcurrentHashMap<>();
    private final AtomicInteger connections = new AtomicInteger();
    private final Queue<Seen> seen = new ConcurrentLinkedQueue<>();
    private final Map<String, CompletableFuture<Boolean>> outcomes = new ConcurrentHashMap<>();
    private final Queue<String> refusals = new ConcurrentLinkedQueue<>();

    AnyNode(Nodes nodes, long seed) {
        this.nodes = nodes;
        random = new Random(seed);
    }

    /** The connections last as long as this process. */
    void connect() {
        nodes.numbers().forEach(node -> Thread.startVirtualThread(() -> stayConnected(node)));
    }

    /** A message is sent until it is acknowledged, and anything else once. */
    @Override
    public CompletableFuture<JsonNode> request(String method, Map<String, ?> parameters) {
        return sessions.add(
                String.valueOf(parameters.get("sessionKey")),
                () -> method.equals("chat.send")
                        ? send(parameters, node -> true)
                        : tryOnce(method, parameters, node -> true).orElse(MissingNode.getInstance()));
    }

    /** Sends a message through the given nodes, until one acknowledges it or refuses it for good. */
    JsonNode send(Map<String, ?> message, IntPredicate through) {
        while (true) {
            Optional<JsonNode> response = tryOnce("chat.send", message, through)
                    .filter(frame -> !frame.at("/error/retryable").asBoolean(false));
            if (response.isPresent()) {
                if (response.get().has("error")) {
                    refusals.add(message + " got " + response.get());
                }
                return response.get();
            }
            sleepUninterruptibly(BETWEEN_TRIES);
        }
    }

    /** Gives the response frame, if one comes in time. */
    Optional<JsonNode> tryOnce(String method, Map<String, ?> parameters, IntPredicate through) {
        List<Client> clients = connected.entrySet().stream()
                .filter(entry -> through.test(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        if (clients.isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(clients.get(random.nextInt(clients.size()))
                    .request(method, parameters)
                    .orTimeout(ONE_TRY.toMillis(), TimeUnit.MILLISECONDS)
                    .join());
        } catch (CompletionException closedOrSilent) {
            return Optional.empty();
        }
    }

    /** Waits for any node's event of this message's outcome, and says whether one has come. */
    boolean awaitOutcome(String id, Duration atMost) {
        return outcomeOf(id)
                .copy()
                .completeOnTimeout(false, atMost.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    boolean isAllSettled() {
        return sessions.isAllSettled();
    }

    /** The messages that a node refused without saying that they could be sent again. */
    List<String> refusals() {
        return List.copyOf(refusals);
    }

    int connections() {
        return connections.get();
    }

    void addTo(Evidence evidence, Lives lives) {
        seen.forEach(event -> evidence.sightings().add(event.sighting.in(lives.ofSighting(event.at))));
    }

    private void stayConnected(int node) {
        while (true) {
            Optional<Client> client = connect(node);
            client.ifPresent(open -> {
                connected.put(node, open);
                open.onClose().join();
                connected.remove(node);
            });
            sleepUninterruptibly(BETWEEN_TRIES);
        }
    }

    private Optional<Client> connect(int node) {
        if (!nodes.isListening(node)) {
            return Optional.empty();
        }
        int connection = connections.incrementAndGet();
        try {
            return Optional.of(nodes.get(node).listen(frame -> {
                if (frame.path("event").asString().equals("message.state")) {
                    note(node, connection, frame.path("payload"));
                }
            }));
        } catch (RuntimeException | AssertionError goneMeanwhile) {
            return Optional.empty();
        }
    }

    private void note(int node, int connection, JsonNode state) {
        Sighting sighting = Sighting.of(0, node, connection, state);
        seen.add(new Seen(System.nanoTime(), sighting));
        if (sighting.isOutcome()) {
            outcomeOf(state.path("runId").asString()).complete(true);
        }
    }

    private CompletableFuture<Boolean> outcomeOf(String id) {
        return outcomes.computeIfAbsent(id, first -> new CompletableFuture<>());
    }

    private record Seen(long at, Sighting sighting) {}
}
