package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.SynchronousQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhooksTest extends Scenario {
    private final PushingChannel pushing = new PushingChannel(time);

    WebhooksTest() {
        channel = pushing;
    }

    /** The status, once there is one. */
    private CompletableFuture<Integer> post(String to, String body) {
        CompletableFuture<Integer> status = new CompletableFuture<>();
        time.startVirtual("A caller", () -> {
            try {
                status.complete(laneway.webhook(
                                to, WebhookRequest.builder("POST").body(body).build())
                        .status());
            } catch (InterruptedException e) {
                status.completeExceptionally(e);
            }
        });
        time.settle();
        return status;
    }

    @Test
    void aRequestReachesOnlyAChannelWithAWebhookAndOnlyWithinItsLimit() {
        with(builder -> builder.channel("plain", new RecordingChannel(time)));
        start();
        assertThat(post("plain", "a")).isCompletedWithValue(404);
        assertThat(post("none", "a")).isCompletedWithValue(404);
        assertThat(post("chat", "x".repeat(101))).isCompletedWithValue(413);
        assertThat(post("chat", "x".repeat(100))).isCompletedWithValue(200);
        assertThat(turns()).containsExactly("x".repeat(100));
    }

    @ParameterizedTest
    @CsvSource({"unstored, 503", "throws, 500", "null, 500", "blocks, 504"})
    void aFailureCostsOnlyItsOwnRequest(String how, int status) {
        start();
        pushing.hook = request -> switch (request.text()) {
            case "unstored" -> throw new IOException("full");
            case "throws" -> throw new NoSuchMethodError();
            case "null" -> null;
            case "blocks" -> new SynchronousQueue<WebhookResponse>().take();
            default -> WebhookResponse.ok();
        };
        CompletableFuture<Integer> failing = post("chat", how);
        assertThat(post("chat", "fine")).isCompletedWithValue(200);
        pass(10_000);
        assertThat(failing).isCompletedWithValue(status);
    }

    @ParameterizedTest
    @CsvSource({"1000, 200", "20000, 503"})
    void aRequestWaitsForAChannelThatIsStarting(long startMs, int status) {
        CountDownLatch connected = new CountDownLatch(1);
        channel = new PushingChannel(time) {
            @Override
            public void start(ChannelContext started) throws Exception {
                connected.await();
                super.start(started);
            }
        };
        start();
        CompletableFuture<Integer> early = post("chat", "a");
        pass(startMs);
        connected.countDown();
        time.settle();
        assertThat(early).isCompletedWithValue(status);
    }

    @Test
    void aRequestInHandEndsBeforeTheStopAndLaterOnesAreToldToTryAgain() {
        start();
        SynchronousQueue<WebhookResponse> answer = new SynchronousQueue<>();
        pushing.hook = request -> answer.take();
        CompletableFuture<Integer> inHand = post("chat", "a");
        pushing.context.report(new Health.Disconnected("gone"));
        pass(2000);
        assertThat(pushing.lifecycle).containsExactly("start");
        assertThat(answer.offer(WebhookResponse.ok())).isTrue();
        assertThat(post("chat", "b")).isCompletedWithValue(503);
        assertThat(inHand).isCompletedWithValue(200);
        assertThat(pushing.lifecycle).containsExactly("start", "stop");
    }

    @Test
    void aLimitOutOfRangeIsNamed() {
        channel = new PushingChannel(time) {
            @Override
            public Duration webhookTimeLimit() {
                return Duration.ofHours(1);
            }
        };
        start();
        assertThat(laneway.channels().get("chat"))
                .isInstanceOf(Health.Failed.class)
                .asString()
                .contains("webhookTimeLimit()");
        assertThat(post("chat", "a")).isCompletedWithValue(503);
    }
}
