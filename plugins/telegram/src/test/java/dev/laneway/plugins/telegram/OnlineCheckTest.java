package dev.laneway.plugins.telegram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.telegram.fake.Answer;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.sdk.check.CheckResult;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OnlineCheckTest extends TelegramFixture {
    @Test
    void aSoundBotPassesWithoutAPollOrAnyChange() {
        telegram.direct(USER).send("waiting");

        assertThat(channel.checkOnline()).singleElement().satisfies(result -> {
            assertThat(result.isPassed()).isTrue();
            assertThat(result.subject()).contains("@" + FakeTelegram.BOT_NAME);
        });
        assertThat(List.of("getUpdates", "sendMessage", "setMyCommands"))
                .flatMap(telegram::calls)
                .isEmpty();
    }

    @Test
    void aWrongTokenIsNamed() {
        assertFails(channel(FakeTelegram.TOKEN + "x", telegram.apiUrl()), "botToken", "@BotFather");
    }

    @Test
    void aWebhookIsNamedWithoutItsAddress() {
        telegram.setWebhook("https://example.test/" + FakeTelegram.TOKEN);
        assertFails(channel, "webhook", "deleteWebhook");
    }

    @Test
    void aServerThatIsDownIsNamed() throws Exception {
        telegram.close();
        assertFails(channel, "Cannot reach Telegram", "127.0.0.1");
    }

    @Test
    void anotherKindOfServerPointsToTheAddress() {
        telegram.on("getMe").answer(Answer.raw(200, Map.of(), "<html>Welcome</html>"));
        assertFails(channel, "not the Bot API", "apiUrl");
    }

    private static void assertFails(TelegramChannel checked, String problem, String remedy) {
        List<CheckResult> results = checked.checkOnline();
        assertThat(results).hasSize(1);
        assertThat(results.getFirst().detail()).contains(problem);
        assertThat(results.getFirst().remedy().orElseThrow()).contains(remedy);
        assertThat(results.toString()).doesNotContain(FakeTelegram.SECRET);
    }
}
