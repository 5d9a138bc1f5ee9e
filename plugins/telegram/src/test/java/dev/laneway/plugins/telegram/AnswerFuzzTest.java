package dev.laneway.plugins.telegram;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.laneway.fuzz.Fuzz;
import dev.laneway.fuzz.HttpAnswer;
import dev.laneway.plugins.telegram.fake.Answer;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.DownloadException;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

class AnswerFuzzTest extends TelegramFixture {
    private static final String ERRORS = """
            400 {"ok":false,"error_code":400,"description":"Bad Request: chat not found"}
            429 {"ok":false,"error_code":429,"description":"Too Many Requests","parameters":{"retry_after":3}}
            """;

    @Test
    void aSendHasAResultAndTheNextGoesThrough() throws Exception {
        telegram.direct(USER).send("question");
        OutboundMessage reply = answer(receiveOne(), "reply");

        assertThat(outcomesOf("sendMessage", "{\"message_id\":2,\"date\":1}", () -> {
                    String outcome = channel.send(reply).getClass().getSimpleName();
                    assertThat(channel.send(reply)).isInstanceOf(SendResult.Sent.class);
                    return outcome;
                }))
                .containsExactly("Refused", "RetryAfter", "Sent", "Unknown");
    }

    @Test
    void aPollGivesUpdatesOrFails() throws Exception {
        try (BotApi api = new BotApi(TelegramSettings.from(config()))) {
            assertThat(outcomesOf("getUpdates", "[{\"update_id\":1}]", () -> {
                        assertThat(api.updates(OptionalInt.empty(), 0)).doesNotContainNull();
                        return "read";
                    }))
                    .containsExactly("failed", "read");
        }
    }

    @Test
    void aDownloadFailsAsADownload() throws Exception {
        try (BotApi api = new BotApi(TelegramSettings.from(config()))) {
            assertThat(outcomesOf("getFile", "{\"file_id\":\"a\",\"file_path\":\"photos/a.jpg\"}", () -> {
                        assertThatThrownBy(() -> api.download("a")).isInstanceOf(DownloadException.class);
                        return "failed";
                    }))
                    .containsExactly("failed");
        }
    }

    @Test
    void aStartSucceedsOrSaysWhyNot() throws Exception {
        String bot = "{\"id\":7,\"username\":\"a_bot\",\"can_read_all_group_messages\":false}";

        assertThat(outcomesOf("getMe", bot, () -> {
                    channel.start(engine);
                    channel.stop();
                    return "started";
                }))
                .containsExactly("failed", "started");
    }

    @Test
    void anOnlineCheckPassesOrFails() throws Exception {
        String webhook = "{\"url\":\"\",\"pending_update_count\":1,\"last_error_date\":1,\"last_error_message\":\"a\"}";

        assertThat(outcomesOf(
                        "getWebhookInfo",
                        webhook,
                        () -> String.valueOf(
                                TelegramCheck.run(config()).getFirst().isPassed())))
                .containsExactly("false", "true");
    }

    private Config config() {
        return ConfigFactory.parseMap(Map.of("botToken", FakeTelegram.TOKEN, "apiUrl", telegram.apiUrl()));
    }

    private Set<String> outcomesOf(String method, String result, Callable<String> call) throws InterruptedException {
        String samples =
                ERRORS + "200 {\"ok\":true,\"result\":%s}\n".formatted(result).repeat(2);
        return Fuzz.run(100, mutator -> HttpAnswer.damaged(mutator, samples), answer -> {
            telegram.on(method).answer(Answer.raw(answer.status(), Map.of(), answer.body()));
            try {
                return call.call();
            } catch (IOException | SetupException failure) {
                return "failed";
            }
        });
    }
}
