package dev.laneway.examples.team;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Admitted;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.message.Mode;
import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.gateway.protocol.Endpoint;
import dev.laneway.gateway.server.Gateway;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.sdk.channel.Health;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TeamGatewayIT {
    private static final long TELEGRAM_LEAD = 4711;
    private static final String DISCORD_LEAD = "700000000000000815";

    @TempDir
    Path home;

    private FakeTelegram telegram;
    private FakeDiscord discord;

    @BeforeEach
    void startPlatforms() throws IOException {
        telegram = new FakeTelegram();
        discord = new FakeDiscord();
    }

    @AfterEach
    void stopPlatforms() throws IOException {
        discord.close();
        telegram.close();
    }

    @Test
    void everyChannelAndTheCronJobAreAnsweredAndJournalled() {
        Laneway laneway = openAt("12:00");
        try (Gateway gateway = Gateway.start(laneway, home, 0);
                GatewayClient web = GatewayClient.connect(
                        gateway.url(), Endpoint.find(home).orElseThrow().token(), (event, payload) -> {})) {
            soon(() -> assertThat(laneway.channels().values()).hasSize(2).containsOnly(new Health.Healthy()));

            telegram.direct(TELEGRAM_LEAD).send("tulips");
            discord.direct(DISCORD_LEAD).send("roses");
            web.call("chat.send", Map.of("sessionKey", "web", "message", "lilies", "idempotencyKey", "1"));
            laneway.cron().run("standup");

            soon(() ->
                    assertThat(String.join("\n", telegram.texts(TELEGRAM_LEAD))).contains("tulips", "stand-up"));
            soon(() -> assertThat(String.join("\n", discord.texts(FakeDiscord.directChannel(DISCORD_LEAD))))
                    .contains("roses"));
            soon(() -> assertThat(home.resolve("journal.txt"))
                    .content()
                    .contains(
                            "answered agent:main:web\n",
                            "answered agent:main:telegram",
                            "answered agent:main:discord"));
        }
    }

    @ParameterizedTest
    @CsvSource({"07:59, COLLECT", "08:00, STEER", "18:00, COLLECT"})
    void messagesAreCollectedOutsideOfficeHours(String time, Mode mode) {
        try (Laneway laneway = openAt(time)) {
            assertThat(laneway.settings("telegram", "any").mode().value()).isEqualTo(mode);
        }
    }

    @Test
    void theBacklogHasTheTeamsLimit() {
        try (Laneway laneway = openAt("12:00")) {
            for (int session = 0; session < TeamPolicy.MAX_OPEN_MESSAGES; session++) {
                assertThat(laneway.send("session" + session, "hello")).isInstanceOf(Admitted.Stored.class);
            }
            assertThat(laneway.send("one more", "hello")).isInstanceOf(Admitted.Refused.class);
        }
    }

    private Laneway openAt(String time) {
        Config shipped = ConfigFile.read(
                Path.of("team.json5"),
                Map.of(
                        "TELEGRAM_BOT_TOKEN",
                        FakeTelegram.TOKEN,
                        "TELEGRAM_LEAD",
                        Long.toString(TELEGRAM_LEAD),
                        "DISCORD_BOT_TOKEN",
                        FakeDiscord.TOKEN,
                        "DISCORD_LEAD",
                        DISCORD_LEAD));
        Config loopback = ConfigFactory.parseMap(Map.of(
                "channels.telegram.apiUrl", telegram.apiUrl(),
                "channels.discord.apiUrl", discord.apiUrl(),
                "channels.discord.gatewayUrl", discord.gatewayUrl(),
                "runtimes.demo.stepMs", 0));
        return TeamGateway.open(
                loopback.withFallback(shipped),
                Path.of(System.getProperty("bundled.plugins")),
                home,
                Clock.fixed(Instant.parse("2030-01-01T" + time + ":00Z"), ZoneOffset.UTC));
    }

    private static void soon(ThrowingRunnable assertion) {
        await().atMost(Duration.ofMinutes(1)).untilAsserted(assertion);
    }
}
