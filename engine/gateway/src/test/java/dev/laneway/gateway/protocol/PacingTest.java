package dev.laneway.gateway.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.Requester;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.sdk.runtime.Reply;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the protocol does by the clock, on a clock that the test moves. */
class PacingTest {
    private final VirtualTime time = new VirtualTime();
    private final BlockingQueue<Reply> replies = new LinkedBlockingQueue<>();
    private volatile Live live;
    private final Laneway laneway = Laneway.builder()
            .virtualTime(time)
            .runtime((SteerableRuntime) (turn, inbox) -> {
                live = new Live(turn, inbox);
                replies.add(turn.reply());
                new CountDownLatch(1).await();
                return RunResult.done();
            })
            .start();
    private final Protocol protocol = new Protocol(laneway, Path.of("target"), time, () -> {});
    private final Recorder peer = new Recorder();

    @AfterEach
    void stop() {
        laneway.close(Duration.ZERO);
    }

    @Test
    void theFirstTextGoesAtOnceAndTheRestIsGathered() throws InterruptedException {
        Reply reply = startRun();
        reply.append("a");
        reply.append("b");
        reply.append("c\uD83D");
        advance(74);
        assertThat(deltas()).containsExactly("", "a");

        advance(1);
        reply.append("\uDE00");
        advance(75);
        assertThat(deltas()).containsExactly("", "a", "bc", "😀");
    }

    @Test
    void afterAPauseOnlyTheNewestTextGoes() throws InterruptedException {
        Reply reply = startRun();
        reply.append("a");
        reply.append("b");
        advance(0);

        time.pause(Duration.ofSeconds(30));
        reply.append("c");
        advance(75);
        time.pause(Duration.ofSeconds(30));
        reply.append("d");
        reply.append("e");
        advance(75);

        assertThat(deltas()).containsExactly("", "a", "bc", "de");
    }

    @Test
    void fallingBehindSendsClientsAwayAndThoseThatComeBackHearEachEventOnce() throws InterruptedException {
        startRun();
        advance(0);

        protocol.subscription().accept(new EngineEvent.FellBehind());

        assertThat(peer.frames.getLast()).contains("Connect again");
        assertThat(protocol.clients()).isZero();
        Recorder back = new Recorder();
        protocol.open(Identity.ADMIN, back::send, back.frames::add);
        laneway.stop("demo", Requester.ADMIN);
        advance(0);
        assertThat(back.events("chat").stream().filter(chat -> chat.has("outcome")))
                .singleElement()
                .satisfies(ending ->
                        assertThat(ending.path("reasonCode").asString()).isEqualTo("stopped"));
    }

    @Test
    void theTimelineDoesNotShowARunAsLiveWhoseEndMayHaveBeenMissed() throws InterruptedException {
        startRun();
        advance(0);
        assertThat(timeline()).hasSize(1);

        protocol.subscription().accept(new EngineEvent.Missed());

        assertThat(timeline()).isEmpty();
    }

    @Test
    void rewrittenTextIsSentWhole() throws InterruptedException {
        Reply reply = startRun();
        reply.append("a draft");
        reply.replace("a final");
        advance(75);

        JsonNode last = peer.events("chat").getLast();
        assertThat(last.path("replace").asBoolean()).isTrue();
        assertThat(last.path("deltaText").asString()).isEqualTo("a final");
    }

    @Test
    void theBytesSentGrowWithTheTextAndNotWithItsSquare() throws InterruptedException {
        Reply reply = startRun();
        for (int step = 0; step < 200; step++) {
            reply.append("x".repeat(5000));
            advance(75);
        }

        assertThat(peer.frames.stream().mapToLong(String::length).sum()).isBetween(1_000_000L, 8_000_000L);
    }

    @Test
    void aLongQueueThatMovesOftenCostsFewEvents() throws InterruptedException {
        startRun();
        laneway.send("demo", "/queue followup cap:1000");
        for (int n = 0; n < 300; n++) {
            laneway.send(Submission.to("demo", "m").id("m" + n).build());
        }
        for (int n = 0; n < 50; n++) {
            laneway.cancel("demo", "m" + n, Requester.ADMIN);
        }
        advance(75);

        List<JsonNode> moves = peer.events("message.state").stream()
                .filter(state -> state.has("position") && !state.has("text"))
                .toList();
        assertThat(moves).hasSize(200);
        assertThat(moves.get(100).toString()).contains("\"runId\":\"m50\"", "\"position\":1,");
    }

    @Test
    void aLiveViewIsToldAtOnceThenOnceMoreAndNotAtAllWhileNothingHappens() {
        ClientConnection connection = protocol.open(Identity.ADMIN, peer::send, peer.frames::add);
        connection.receive("{\"type\":\"req\",\"id\":\"1\",\"method\":\"live.subscribe\"}");
        await().atMost(Duration.ofMinutes(1)).until(() -> !peer.frames.isEmpty());
        for (int n = 0; n < 10; n++) {
            laneway.send("demo", "/status");
        }
        advance(249);
        assertThat(peer.events("live.changed")).hasSize(1);

        advance(60_000);
        assertThat(peer.events("live.changed")).hasSize(2);
    }

    @Test
    void aSilentStrangerIsExpelled() {
        protocol.accept(peer, token -> Optional.empty());
        advance(14_999);
        assertThat(peer.expelled).isFalse();

        advance(1);
        assertThat(peer.expelled).isTrue();
    }

    @Test
    void messagesFromBeforeTheProtocolMoveUpToo() throws InterruptedException {
        laneway.send("demo", "go");
        replies.take();
        laneway.send(Submission.to("demo", "/followup one").id("one").build());
        laneway.send(Submission.to("demo", "/followup two").id("two").build());
        try (Protocol later = new Protocol(laneway, Path.of("target"), time, () -> {})) {
            later.open(Identity.ADMIN, peer::send, peer.frames::add);
            laneway.cancel("demo", "one", Requester.ADMIN);
            advance(75);
            assertThat(peer.events("message.state").getLast().toString())
                    .contains("\"runId\":\"two\"", "\"position\":1,");
        }
    }

    @Test
    void gatheredTextGoesBeforeAToolCallAndBeforeASteer() throws InterruptedException {
        Reply reply = startRun();
        reply.append("a");
        reply.append("before the tool");
        live.turn().toolCall("search").close();
        laneway.send("demo", "/queue debounce:0ms");
        laneway.send("demo", "/steer turn left");
        reply.append("before the steer");
        live.inbox().poll().orElseThrow().confirm();
        advance(0);
        assertThat(String.join("\n", peer.frames))
                .containsSubsequence("before the tool", "tool_started", "before the steer", "\"state\":\"running\"");
    }

    @Test
    void aClientThatConnectsDuringAShutdownIsToldAfterItsHello() {
        protocol.announceShutdown();
        protocol.accept(peer, token -> Optional.of(Identity.ADMIN)).receive("""
                {"type":"req","id":"1","method":"connect","params":{"minProtocol":4,"maxProtocol":4,"auth":{"token":"t"}}}""");
        assertThat(String.join("\n", peer.frames)).containsSubsequence("hello-ok", "Laneway is stopping.");
    }

    @Test
    void aClientGetsTicksUntilItLeaves() {
        ClientConnection connection = protocol.accept(peer, token -> Optional.of(Identity.ADMIN));
        connection.receive("""
                {"type":"req","id":"1","method":"connect","params":{"minProtocol":4,"maxProtocol":4,"auth":{"token":"t"}}}""");
        advance(60_000);
        connection.close();
        advance(60_000);

        assertThat(peer.events("tick")).hasSize(2);
        assertThat(peer.expelled).isFalse();
        assertThat(protocol.clients()).isZero();
    }

    private Reply startRun() throws InterruptedException {
        protocol.open(Identity.ADMIN, peer::send, peer.frames::add);
        laneway.send("demo", "go");
        return replies.take();
    }

    private void advance(long millis) {
        laneway.eventsDelivered().join();
        time.advance(Duration.ofMillis(millis));
    }

    private JsonNode timeline() {
        try (GatewayClient admin = GatewayClient.inProcess(protocol, GatewayClient.Listener.NONE)) {
            return admin.call("timeline.list", Map.of()).path("runs");
        }
    }

    private List<String> deltas() {
        return peer.events("chat").stream()
                .map(chat -> chat.path("deltaText").asString())
                .toList();
    }

    private record Live(Turn turn, SteeringInbox inbox) {}

    private static final class Recorder implements Peer {
        final List<String> frames = new CopyOnWriteArrayList<>();
        volatile boolean expelled;

        List<JsonNode> events(String name) {
            return frames.stream()
                    .map(JsonMapper.shared()::readTree)
                    .filter(frame -> frame.path("event").asString("").equals(name))
                    .map(frame -> frame.path("payload"))
                    .toList();
        }

        @Override
        public void send(String frame) {
            frames.add(frame);
        }

        @Override
        public void authenticated(Identity identity) {}

        @Override
        public void end(Cause cause, String reason) {
            expelled = true;
        }
    }
}
