package dev.laneway.gateway.terminal;

import static java.util.stream.Collectors.toSet;

import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.gateway.client.GatewayException;
import dev.laneway.gateway.terminal.Message.State;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import tools.jackson.databind.JsonNode;

/**
 * The waiting messages that the live run will take at its next step. Only the gateway can tell, since that depends on the
 * run's runtime and chat, so it is asked whenever the run or the waiting steers have changed, once at a time.
 */
final class Steers {
    private final String session;
    private final Executor inOrder;
    private List<String> askedAbout = List.of();
    private boolean isAsking;
    private String run = "";
    private Set<String> awaited = Set.of();

    /** @param inOrder the thread that makes all calls here */
    Steers(String session, Executor inOrder) {
        this.session = session;
        this.inOrder = inOrder;
    }

    void check(List<Message> open, GatewayClient client) {
        String live = liveRun(open);
        List<String> waiting =
                open.stream().filter(Steers::maySteer).map(Message::id).toList();
        if (isAsking || live.isEmpty() || waiting.isEmpty() || (live.equals(run) && waiting.equals(askedAbout))) {
            return;
        }
        awaited = live.equals(run) ? awaited : Set.of();
        run = live;
        askedAbout = waiting;
        isAsking = true;
        // Every open message is in the answer, so no stored row is asked for.
        long from = open.stream().mapToLong(Message::number).max().orElse(0) + 1;
        client.request(
                "chat.rows",
                Map.of("sessionKey", session, "from", from, "limit", 1),
                answer -> inOrder.execute(() -> answered(answer)),
                failure -> inOrder.execute(() -> failed(failure)));
    }

    private void answered(JsonNode answer) {
        isAsking = false;
        awaited = answer.path("rows")
                .valueStream()
                .filter(row -> row.has("awaitsStep"))
                .map(row -> row.path("runId").asString(""))
                .collect(toSet());
    }

    /** They are shown as waiting meanwhile, which is true either way. */
    private void failed(GatewayException failure) {
        isAsking = false;
        if (failure.kind() == GatewayException.Kind.DISCONNECTED) {
            askedAbout = List.of();
        }
    }

    /** The open messages, with those that wait for the run's next step as if it had been handed them. */
    List<Message> marked(List<Message> open) {
        return liveRun(open).equals(run)
                ? open.stream()
                        .map(it -> maySteer(it) && awaited.contains(it.id()) ? it.in(State.STEERING, "") : it)
                        .toList()
                : open;
    }

    private static boolean maySteer(Message message) {
        return message.state() == State.WAITING
                && message.mode().equals("steer")
                && message.via().equals("turn");
    }

    private static String liveRun(List<Message> open) {
        return open.stream()
                .filter(message -> message.state() == State.RUNNING)
                .map(Message::run)
                .findAny()
                .orElse("");
    }
}
