package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Picture;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("e2e")
class TelegramWebhookTest extends WithPlatform<Telegram> {
    private final FakeTelegram telegram = platform.fake();

    @AutoClose
    private final HttpClient http = HttpClient.newHttpClient();

    TelegramWebhookTest() throws IOException {
        super(new Telegram(new FakeTelegram()));
    }

    @Test
    void aConfirmedUpdateOutlastsAKillAndNoneIsLostOnTheWayBackToPolling() throws Exception {
        echo();
        telegram.deliverThrough(this::post);
        program.set(platform.key("webhookUrl"), "https://bot.example/hooks/telegram");
        ChatPlatform.Trap download = platform.holdDownload();
        platform.sendAlbum("Look.", List.of(Picture.png(1)));
        program.serve();
        download.awaitHit();
        eventually(() -> assertThat(telegram.unconfirmedUpdates()).isZero());
        assertThat(post(Map.of(), "{\"update_id\": 1}")).isEqualTo(401);
        assertThat(program.run("doctor", "--online")).contains("The webhook is set.");

        killAndRestart();
        eventually(() -> assertThat(platform.texts()).singleElement().asString().contains("Look."));
        admin.awaitIdle();
        assertThat(telegram.calls("getUpdates")).isEmpty();

        program.gateway().stop();
        platform.say("meanwhile");
        program.set(platform.key("webhookUrl"), null);
        serve();
        eventually(() -> assertThat(platform.texts()).hasSize(2).endsWith("re: meanwhile"));
        assertThat(telegram.webhookUrl()).isEmpty();
    }

    private int post(Map<String, String> headers, String body) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(program.address("/hooks/telegram"))
                .POST(HttpRequest.BodyPublishers.ofString(body));
        headers.forEach(request::header);
        return http.send(request.build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}
