package dev.laneway.plugins.whatsapp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.fuzz.HttpAnswer;
import dev.laneway.plugins.whatsapp.fake.Answer;
import dev.laneway.sdk.channel.DownloadException;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.net.Network;
import dev.laneway.testkit.PluginConfigs;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

class AnswerFuzzTest extends WhatsappFixture {
    private static final String ERRORS = """
            400 {"error":{"message":"(#131047) Re-engagement","code":131047,"error_data":{"details":"a"}}}
            400 {"error":{"title":"Too many","code":130429}}
            """;

    @Test
    void aSendHasAResultAndTheNextGoesThrough() throws Exception {
        OutboundMessage reply = reply(USER, "reply").build();

        assertThat(outcomesOf("text", "{\"messages\":[{\"id\":\"wamid.a\"}]}", () -> {
                    String outcome = channel.send(reply).getClass().getSimpleName();
                    assertThat(channel.send(reply)).isInstanceOf(SendResult.Sent.class);
                    return outcome;
                }))
                .containsExactly("Refused", "RetryAfter", "Sent", "Unknown");
    }

    @Test
    void aDownloadFailsAsADownload() throws Exception {
        WhatsappSettings settings = WhatsappSettings.from(PluginConfigs.of("channels.whatsapp", whatsapp.settings()));

        try (GraphApi api = new GraphApi(settings, Network.of(Map.of()))) {
            assertThat(outcomesOf("lookup", "{\"url\":\"none\",\"mime_type\":\"image/png\",\"file_size\":9}", () -> {
                        assertThatThrownBy(() -> api.download("1")).isInstanceOf(DownloadException.class);
                        return "failed";
                    }))
                    .containsExactly("failed");
        }
    }

    private Set<String> outcomesOf(String kind, String success, Callable<String> call) throws InterruptedException {
        return Fuzz.run(100, mutator -> HttpAnswer.damaged(mutator, ERRORS + "200 " + success), answer -> {
            whatsapp.on(kind)
                    .answer(new Answer(
                            answer.status(),
                            Map.of(),
                            ByteBuffer.wrap(answer.body().getBytes(UTF_8))));
            return call.call();
        });
    }
}
