package dev.laneway.plugins.discord;

import static com.typesafe.config.ConfigValueFactory.fromAnyRef;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.discord.fake.Answer;
import dev.laneway.plugins.discord.fake.Endpoint;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.sdk.check.CheckResult;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OnlineCheckTest extends DiscordFixture {
    @Test
    void aSoundBotPassesAndARunningSessionGoesOn() throws Exception {
        engine.start(channel);

        assertThat(channel(discord).checkOnline()).hasSize(2).allMatch(CheckResult::isPassed);

        discord.direct(USER).send("still here");
        assertThat(awaitTexts(1)).containsExactly("still here");
        assertThat(discord.identifies()).hasSize(1);
        assertThat(discord.resumes()).isEmpty();
    }

    @Test
    void aWrongTokenIsNamed() throws Exception {
        assertFails(new DiscordChannel(config(discord, FakeDiscord.TOKEN + "x")), "botToken", "Reset the token");
    }

    @Test
    void aMissingIntentIsNamed() throws Exception {
        discord.disallowMessageContent();
        assertFails(channel, "may not read messages", "Message Content Intent");
    }

    @Test
    void slashCommandsThatGoElsewhereAreNamed() throws Exception {
        discord.setInteractionsUrl("https://example.test/interactions");
        assertFails(channel, "slash commands", "Interactions Endpoint URL");
    }

    @Test
    void usedUpSessionsAreNamed() throws Exception {
        discord.leaveDailySessions(3);
        assertFails(channel, "daily sessions", "Wait");
    }

    @Test
    void anApiThatIsDownIsNamed() throws Exception {
        discord.stopRestApi();
        assertFails(channel, "Cannot reach Discord", "127.0.0.1");
    }

    @Test
    void anotherKindOfServerPointsToTheAddress() throws Exception {
        discord.on(Endpoint.APPLICATION).answer(Answer.raw(200, Map.of(), "{}"));
        assertFails(channel, "not the API's JSON", "apiUrl");
    }

    @Test
    void aSocketThatDoesNotOpenIsNamed() throws Exception {
        var noSocket = config(discord, FakeDiscord.TOKEN)
                .withValue("gatewayUrl", fromAnyRef(discord.apiUrl().replace("http:", "ws:")));
        assertFails(new DiscordChannel(noSocket), "404", "127.0.0.1");
    }

    private static void assertFails(DiscordChannel checked, String problem, String remedy) throws InterruptedException {
        List<CheckResult> results = checked.checkOnline();
        assertThat(results)
                .filteredOn(result -> !result.isPassed())
                .singleElement()
                .satisfies(failed -> {
                    assertThat(failed.detail()).contains(problem);
                    assertThat(failed.remedy().orElseThrow()).contains(remedy);
                });
        assertThat(results.toString()).doesNotContain(FakeDiscord.TOKEN);
    }
}
