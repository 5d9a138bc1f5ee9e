package dev.laneway.plugins.telegram;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.plugins.telegram.fake.Answer;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.check.CheckResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookTest extends TelegramFixture {
    private static final String UPDATE = "{\"update_id\": 1, \"message\": {}}";

    @BeforeEach
    void useTheWebhook() {
        channel = channelWithWebhook(telegram, WEBHOOK);
        telegram.deliverThrough(this::post);
    }

    @Test
    void everyKindOfUpdateArrivesWithoutAPoll() throws Exception {
        telegram.direct(USER).send("waited");
        InboundMessage message = receiveOne();
        channel.send(question(message));
        telegram.edit(USER, 1, "edited");
        telegram.press(telegram.messages(USER).getFirst(), USER, "Deny");

        assertThat(receiveAll()).extracting(InboundMessage::text).containsExactly("waited", "/deny 7");
        assertThat(engine.events()).hasSize(1);
        await(() -> telegram.unansweredPresses() == 0);
        assertThat(telegram.calls("getUpdates")).isEmpty();
        assertThat(telegram.webhookHeaders().toString()).doesNotContain(FakeTelegram.SECRET);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[]", "{}", "{\"update_id\": \"one\"}"})
    void aBodyThatIsNoUpdateIsRefused(String body) throws Exception {
        engine.start(channel);

        assertThat(post(telegram.webhookHeaders(), body)).isEqualTo(400);
        assertThat(engine.inbox().puts()).isZero();
    }

    @Test
    void aFullInboxConfirmsOnlyACommand() throws Exception {
        engine.inbox().failPuts(true);
        telegram.direct(USER).send("/stop");
        telegram.direct(USER).send("kept");
        engine.start(channel);
        engine.awaitUntil("a second try", context -> context.inbox().puts() > 2);
        assertThat(telegram.unconfirmedUpdates()).isOne();

        engine.inbox().failPuts(false);
        assertThat(receiveAll()).extracting(InboundMessage::text).containsExactly("/stop", "kept");
    }

    @Test
    void switchingModesAndAddressesLosesNothing() throws Exception {
        List<TelegramChannel> starts = List.of(
                channel(FakeTelegram.TOKEN, telegram.apiUrl()),
                channelWithWebhook(telegram, WEBHOOK),
                channelWithWebhook(telegram, WEBHOOK + "?moved"),
                channel(FakeTelegram.TOKEN, telegram.apiUrl()));
        for (TelegramChannel next : starts) {
            engine.stop(channel);
            telegram.direct(USER).send("while stopped");
            channel = next;
            receiveOne();
        }

        assertThat(engine.accepted()).hasSize(4);
        assertThat(telegram.webhookUrl()).isEmpty();
        assertThat(engine.state().withPrefix("")).isEmpty();
        assertThat(post(telegram.webhookHeaders(), UPDATE)).isEqualTo(404);
    }

    @Test
    void ourWebhookIsStillKnownAfterAChangeThatFailed() throws Exception {
        engine.start(channel);
        engine.stop(channel);
        assertThatThrownBy(() -> engine.start(channelWithWebhook(telegram, "https://bot.example:8080/")))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("channels.telegram.webhookUrl")
                .hasMessageContaining("only on ports");

        restart();
        assertThat(telegram.webhookUrl()).isEmpty();
    }

    @Test
    void anotherProgramsWebhookIsNeitherReplacedNorRemoved() throws Exception {
        engine.start(channel);
        telegram.setWebhook("https://other.example/");
        assertThat(engine.awaitHealth(Health.Degraded.class).detail()).contains("Another program");
        engine.stop(channel);

        assertThatThrownBy(() -> engine.start(channel))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("deleteWebhook");
        assertThat(check().detail()).contains("is not channels.telegram.webhookUrl");
        restart();
        assertThat(telegram.webhookUrl()).isEqualTo("https://other.example/");
    }

    @Test
    void aNameThatTelegramCannotResolveYetIsWorthAnotherStart() {
        telegram.on("setWebhook").answer(Answer.error(400, "Bad Request: bad webhook: Failed to resolve host"));

        assertThatThrownBy(() -> engine.start(channel)).isInstanceOf(IOException.class);
    }

    @Test
    void anAddressThatIsNotHttpsIsRefusedBeforeAnyCall() {
        assertThatThrownBy(() -> engine.start(channelWithWebhook(telegram, "http://bot.example/")))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("webhookUrl must be an https address");
        assertThat(telegram.calls("getMe")).isEmpty();
    }

    @Test
    void aWebhookThatTelegramCannotReachIsReportedUntilItCan() throws Exception {
        assertThat(check().detail()).contains("The next start sets the webhook");
        assertThat(telegram.calls("setWebhook")).isEmpty();
        telegram.deliverThrough((headers, body) -> 502);
        telegram.direct(USER).send("hello");
        engine.start(channel);

        assertThat(engine.awaitHealth(Health.Degraded.class).detail()).contains("502", "/hooks/telegram");
        assertThat(check().remedy().orElseThrow()).contains("/hooks/telegram");

        telegram.deliverThrough(this::post);
        engine.awaitHealth(Health.Healthy.class);
        assertThat(check().detail()).contains("The webhook is set");
    }

    private CheckResult check() {
        return channel.checkOnline().getFirst();
    }

    private int post(Map<String, String> headers, String body) throws Exception {
        return channel.handle(request(headers, body)).status();
    }
}
