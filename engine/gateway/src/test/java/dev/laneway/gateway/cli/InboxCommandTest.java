package dev.laneway.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.core.Laneway;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.protocol.Endpoint;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class InboxCommandTest extends CommandFixture {
    private final CompletableFuture<ChannelContext> started = new CompletableFuture<>();
    private final AtomicBoolean mended = new AtomicBoolean();

    @Test
    void whatIsSetAsideIsShownEverywhereAndCanBeRetriedOrDiscarded() throws Exception {
        Laneway engine = serve(home.engine(Home.FAIL_AT_ONCE).channel("push", new Broken()));
        for (String payload : List.of("secret one", "secret two", "secret three")) {
            started.join().inbox().put("room\u001b[2J", payload);
        }
        await().atMost(Duration.ofMinutes(1))
                .until(() -> engine.inbox().counts().get("push").setAside() == 3);

        assertThat(run("inbox", "list").out())
                .contains("push", "set aside", "a bug")
                .doesNotContain("secret", "\u001b");
        assertThat(run("status").out()).contains("0 waiting and 3 set aside on push");
        assertThat(run("doctor").out()).contains("Events of push that could not be parsed: 3");
        Endpoint endpoint = Endpoint.find(home.location()).orElseThrow();
        try (HttpClient http = HttpClient.newHttpClient()) {
            HttpRequest scrape = HttpRequest.newBuilder(
                            URI.create("http://" + endpoint.url().getAuthority() + "/metrics"))
                    .header("Authorization", "Bearer " + endpoint.token())
                    .build();
            assertThat(http.send(scrape, HttpResponse.BodyHandlers.ofString()).body())
                    .contains(
                            "laneway_inbox_set_aside{channel=\"push\"} 3", "laneway_inbox_waiting{channel=\"push\"} 0");
        }

        String first = run("inbox", "list", "--json").json().at("/events/0/id").asString();
        mended.set(true);
        assertThat(run("inbox", "retry", first).out()).contains("Event " + first + " will be parsed again.");
        await().atMost(Duration.ofMinutes(1)).until(() -> engine.inbox().list(9).size() == 2);
        assertThat(run("inbox", "retry", first).status()).isEqualTo(1);

        stopGateway();
        assertThat(run("inbox", "discard").status()).isEqualTo(2);
        assertThat(run("inbox", "discard", "--all").out()).contains("2 events");
        assertThat(run("inbox", "list").out()).contains("The inbox is empty.");
    }

    private final class Broken implements InboxChannel {
        @Override
        public void start(ChannelContext context) {
            started.complete(context);
        }

        @Override
        public List<ChannelEvent> parse(InboxEvent event) {
            if (!mended.get()) {
                throw new IllegalStateException("a bug");
            }
            return List.of();
        }

        @Override
        public SendResult send(OutboundMessage message) {
            return new SendResult.Sent("");
        }

        @Override
        public void stop() {}
    }
}
