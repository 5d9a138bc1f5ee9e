package dev.laneway.plugins.discord;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.Health;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest extends DiscordFixture {
    @Test
    void aDroppedSocketIsResumedFromItsLastEvent() throws Exception {
        engine.start(channel);
        while (discord.sequence() < 10) {
            discord.direct(USER).send("before");
        }
        int before = awaitTexts(8).size();
        discord.holdHandshakes(true);
        discord.dropSocket();
        discord.direct(USER).send("during");
        engine.awaitHealth(Health.Degraded.class);
        discord.holdHandshakes(false);

        assertThat(awaitMessage(before + 1).text()).isEqualTo("during");
        engine.awaitHealth(Health.Healthy.class);
        assertThat(discord.resumes()).containsExactly(10);
        assertThat(discord.identifies()).hasSize(1);
        assertThat(engine.offers()).hasSize(before + 1);
    }

    @Test
    void afterARefusedResumeTheGapIsFetched() throws Exception {
        engine.start(channel);
        discord.direct(USER).send("before");
        awaitMessage(1);
        discord.expireSession();
        discord.direct(USER).send("during");
        discord.dropSocket();

        assertThat(awaitTexts(2)).containsExactly("before", "during");
        assertThat(discord.identifies()).hasSize(2);
        assertThat(engine.state().get(FakeDiscord.BOT_ID + "/identified").orElseThrow())
                .as("the second identify is counted")
                .endsWith(" 1");
    }

    @Test
    void aRestartWaitsOutTheStoredBackOff() throws Exception {
        Instant began = Instant.now();
        for (int start = 0; start < 2; start++) {
            engine.stop(channel);
            channel = channel(discord, Duration.ofSeconds(1));
            engine.start(channel);
        }

        assertThat(discord.identifies().getLast()).isAfter(began.plusMillis(999));
    }

    @Test
    void aLongBackOffFailsTheStartWithoutOpeningASession() throws Exception {
        engine.start(channel);
        engine.stop(channel);
        channel = channel(discord, Duration.ofMinutes(2));

        assertThatThrownBy(() -> engine.start(channel))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("waits");
        assertThat(discord.identifies()).hasSize(1);
    }

    @Test
    void noSessionIsOpenedThatCannotBeCounted() {
        engine.state().failWrites(true);

        assertThatThrownBy(() -> engine.start(channel)).isInstanceOf(IOException.class);
        assertThat(discord.identifies()).isEmpty();
    }

    @Test
    void theLastOfTheDailySessionsAreNotUsed() {
        discord.leaveDailySessions(3);

        assertThatThrownBy(() -> engine.start(channel))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("60 min");
        assertThat(discord.identifies()).isEmpty();
    }

    @Test
    void aMissingIntentSaysWhatToSwitchOnOnce() {
        discord.disallowMessageContent();

        assertThatThrownBy(() -> engine.start(channel))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("Message Content Intent");
        assertThat(engine.health()).isEmpty();
        assertThat(discord.identifies()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"wrong.secret", "wrong.secret\nsecond line", ""})
    void aWrongTokenSaysWhatToChange(String token) {
        assertThatThrownBy(() -> new DiscordChannel(config(discord, token)).start(engine))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("channels.discord.botToken")
                .hasMessageNotContaining("wrong.secret")
                .hasNoCause();
    }

    @Test
    void aTokenThatIsResetFailsTheChannel() throws Exception {
        engine.start(channel);
        discord.closeSocket(4004);

        assertThat(engine.awaitHealth(Health.Failed.class).detail()).contains("channels.discord.botToken");
    }

    @Test
    void aGapBetweenSessionsThatIsOutOfRangeIsRefused() {
        assertThatThrownBy(() -> channel(discord, Duration.ofMillis(-1))).hasMessageContaining("sessionGapMs");
        assertThatThrownBy(() -> channel(discord, Duration.ofMillis(120_001))).hasMessageContaining("0 to 120000");
    }

    @Test
    void settingsAreTakenAsPeoplePasteThem() throws Exception {
        channel = new DiscordChannel(ConfigFactory.parseMap(Map.of(
                "botToken",
                "Bot " + FakeDiscord.TOKEN + "\n",
                "apiUrl",
                discord.apiUrl() + "/",
                "sessionGapMs",
                "5000",
                "gatewayUrl",
                discord.gatewayUrl())));
        engine.start(channel);

        assertThat(discord.menu())
                .isEqualTo(engine.commands().stream().map(ChatCommand::name).toList());
    }

    @Test
    void stoppingEndsTheSessionAndItsThreadsQuietly() throws Exception {
        engine.start(channel);
        engine.stop(channel);

        await(() -> !discord.isConnected());
        await(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("JDA")));
        assertThat(engine.health()).isEmpty();
    }

    @Test
    void stoppingDuringAReconnectOpensNoFurtherSession() throws Exception {
        channel = channel(discord, Duration.ofMinutes(2));
        engine.start(channel);
        discord.expireSession();
        discord.dropSocket();
        await(() -> log.entries().stream().anyMatch(line -> line.contains("Appending to reconnect queue")));

        engine.stop(channel);

        assertThat(discord.identifies()).hasSize(1);
        assertThat(engine.health()).hasOnlyElementsOfType(Health.Degraded.class);
    }
}
