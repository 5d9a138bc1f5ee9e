package dev.laneway.plugins.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.Outcome;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import dev.laneway.testkit.FakeChannelContext;
import dev.laneway.testkit.PluginConfigs;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpChannelTest {
    private static final String TOKEN = "the-token-of-the-shop";
    private static final String BODY = "{\"id\":\"1\",\"chat\":\"a/b\",\"text\":\"hello\"}";

    private final FakeChannelContext context = new FakeChannelContext();
    private final ReplyReceiver shop = new ReplyReceiver(TOKEN);
    private final HttpChannel channel = new HttpChannel(PluginConfigs.of(
            "channels.http",
            Map.of(
                    "clients.shop.token",
                    TOKEN,
                    "clients.shop.replyUrl",
                    shop.url(),
                    "clients.plain.token",
                    TOKEN + "2")));

    HttpChannelTest() throws IOException {
        channel.start(context);
    }

    @AfterEach
    void stop() {
        channel.stop();
        shop.close();
    }

    private static WebhookRequest.Builder post(String body) {
        return WebhookRequest.builder("POST")
                .header("authorization", "bearer " + TOKEN)
                .body(body);
    }

    private SendResult send(String chat, String... answers) throws Exception {
        return channel.send(OutboundMessage.builder(Route.of("http", chat), "a \"reply\"", "key-1")
                .answers(List.of(answers))
                .build());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"id":"1","chat":"c"}                        | text is missing
            {"id":1,"chat":"c","text":"t"}               | id must be a string
            {"id":"1","chat":" ","text":"t"}             | chat is missing or empty
            {"id":"1","id":"2","chat":"c","text":"t"}    | id is given twice
            {"id":"1","chat":"c","text":"t","as":"root"} | has another field
            {"id":"\\ud800","chat":"c","text":"t"}       | surrogate
            {"id":"1","chat":"c","text":"t"}{}           | nothing after it
            id=1                                         | not JSON
            """)
    void aBadBodyIsRefusedWithItsCause(String body, String cause) throws Exception {
        WebhookResponse response = channel.handle(post(body).build());
        assertThat(response.status()).isEqualTo(400);
        assertThat(response.body()).contains(cause);
        assertThat(context.offers()).isEmpty();
    }

    @Test
    void aBadWaitMethodOrAccountStoresNothing() throws Exception {
        assertThat(channel.handle(post(BODY).query("wait", "30").build()).body())
                .contains("such as 500ms");
        assertThat(channel.handle(post(BODY).query("wait", "241s").build()).body())
                .contains("at most 4m");
        assertThat(channel.handle(post(BODY).account("plain").build()).status()).isEqualTo(404);
        WebhookRequest put = WebhookRequest.builder("PUT")
                .header("Authorization", "Bearer " + TOKEN)
                .body(BODY)
                .build();
        assertThat(channel.handle(put).status()).isEqualTo(405);
        assertThat(context.offers()).isEmpty();
    }

    @Test
    void aWaitGivesTheOutcomeIfThereIsOneInTime() throws Exception {
        assertThat(channel.handle(post(BODY).query("wait", "0s").build()))
                .isEqualTo(WebhookResponse.json(202, "{\"id\":\"1\",\"duplicate\":false}\n"));
        context.end(context.accepted().getFirst(), new Outcome("answered", "hi"));
        assertThat(channel.handle(post(BODY).query("wait", "30s").build()))
                .isEqualTo(WebhookResponse.json(200, "{\"outcome\":\"answered\",\"text\":\"hi\"}\n"));
        assertThat(channel.handle(post(BODY).build()).body()).contains("\"duplicate\":true");
    }

    @Test
    void aClientsRequestPast200ThatWaitIsAnsweredAtOnce() throws Exception {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            CompletionService<WebhookResponse> responses = new ExecutorCompletionService<>(threads);
            for (int request = 0; request < 201; request++) {
                var unused = responses.submit(
                        () -> channel.handle(post(BODY).query("wait", "4m").build()));
            }
            assertThat(responses.take().get().status()).isEqualTo(202);

            context.end(context.accepted().getFirst(), new Outcome("answered", "hi"));

            for (int request = 0; request < 200; request++) {
                assertThat(responses.take().get().status()).isEqualTo(200);
            }
        }
    }

    @Test
    void aReplyNamesItsChatAndTheMessagesThatItAnswers() throws Exception {
        assertThat(send("shop/a/b", "1", "2")).isInstanceOf(SendResult.Sent.class);
        assertThat(shop.replies.getFirst())
                .hasToString(
                        "{\"id\":\"key-1\",\"chat\":\"a/b\",\"text\":\"a \\\"reply\\\"\",\"answers\":[\"1\",\"2\"]}");
    }

    @ParameterizedTest
    @CsvSource({"503, RetryAfter[delay=PT7S", "429, RetryAfter[delay=PT7S", "404, Refused", "307, Refused", "0, Unknown"
    })
    void aFailedPostSaysWhatMayFollowAndNotTheAddress(int status, String result) throws Exception {
        shop.status = status;
        assertThat(send("shop/7").toString()).startsWith(result).doesNotContain("hidden");
    }

    @Test
    void aServerThatIsDownIsTriedAgain() throws Exception {
        shop.close();
        assertThat(send("shop/7"))
                .isInstanceOf(SendResult.RetryAfter.class)
                .asString()
                .doesNotContain("hidden");
    }

    @Test
    void whatNoClientCouldGetIsRefused() throws Exception {
        assertThat(send("plain/7", "1")).isInstanceOf(SendResult.Sent.class);
        assertThat(List.of(send("plain/7"), send("gone/7", "1"), send("shop")))
                .hasOnlyElementsOfType(SendResult.Refused.class);
        assertThat(shop.replies).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            clients {}                                                         | at least one client
            clients.a.token = hidden                                           | clients.a.token must have at least 16
            clients."a/b".token = hidden-hidden-hidden                         | needs a name
            clients { a.token = hidden-hidden-hidden, b.token = hidden-hidden-hidden } | same as that of a
            clients.a { token = hidden-hidden-hidden, replyUrl = "ftp://hidden" } | replyUrl must be
            """)
    void aBadSettingIsNamedAndNoSecretShown(String settings, String problem) {
        assertThatThrownBy(() -> new HttpChannel(PluginConfigs.of("channels.http", settings)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(problem)
                .hasMessageNotContaining("hidden");
    }
}
