package dev.laneway.plugins.telegram;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.laneway.plugins.telegram.fake.Answer;
import dev.laneway.plugins.telegram.fake.Call;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.testkit.Fault;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PollingTest extends TelegramFixture {
    @Test
    void theOffsetStaysUntilTheEngineHasStoredTheMessage() throws Exception {
        engine.answerWith(message -> new Admission.TryLater("full"));
        telegram.direct(USER).send("one");
        telegram.direct(USER).send("two");
        channel.start(engine);
        engine.awaitUntil("a second offer", context -> context.offers().size() >= 2);

        assertThat(telegram.unconfirmedUpdates()).isEqualTo(2);
        assertThat(engine.offers()).allMatch(offer -> offer.message().text().equals("one"));

        engine.answerWith(message -> new Admission.Accepted());
        assertThat(receiveAll()).extracting(InboundMessage::text).containsExactly("one", "two");
    }

    @Test
    void onlyCommandsWithoutAPromptPassAMessageThatAFullEngineRefuses() throws Exception {
        engine.answerWith(
                message -> message.text().equals("one") ? new Admission.TryLater("full") : new Admission.Accepted());
        telegram.direct(USER).send("one");
        channel.start(engine);
        engine.awaitUntil("an offer", context -> !context.offers().isEmpty());
        List.of("two", "/steer left", "/stopwatch")
                .forEach(text -> telegram.direct(USER).send(text));
        telegram.group(GROUP, USER).send("/stop@laneway_bot");

        assertThat(engine.awaitAccepted(1)).extracting(InboundMessage::text).containsExactly("/stop@laneway_bot");
        assertThat(telegram.unconfirmedUpdates()).isEqualTo(5);

        engine.answerWith(message -> new Admission.Accepted());
        assertThat(receiveAll())
                .extracting(InboundMessage::text)
                .containsExactly("/stop@laneway_bot", "one", "two", "/steer left", "/stopwatch");
        assertThat(engine.offers()).noneMatch(offer -> offer.answer() instanceof Admission.Duplicate);
    }

    @Test
    void anErrorIsReportedAndConfirmsNothing() throws Exception {
        engine.answerWith(message -> {
            throw new LinkageError("broken");
        });
        telegram.direct(USER).send("one");
        channel.start(engine);

        assertThat(engine.awaitHealth(Health.Disconnected.class).detail()).contains("broken");
        assertThat(telegram.unconfirmedUpdates()).isOne();
    }

    @Test
    void aMessageThatWasStoredButNotConfirmedComesBackAsADuplicate() throws Exception {
        Fault<?, ?> confirmation = telegram.on("getUpdates")
                .where(call -> !call.parameter("offset").isEmpty())
                .hold();
        telegram.direct(USER).send("once");
        channel.start(engine);
        confirmation.awaitHit();

        restart();

        assertThat(receiveAll()).hasSize(1);
        assertThat(engine.offers().getLast().answer()).isInstanceOf(Admission.Duplicate.class);
    }

    @Test
    void updateIdsMayStartAnewFromALowerNumber() throws Exception {
        telegram.direct(USER).send("before");
        receiveOne();
        telegram.renumberUpdatesFrom(5);
        telegram.direct(USER).send("after");

        assertThat(receiveAll()).extracting(InboundMessage::text).containsExactly("before", "after");
    }

    @Test
    void aMalformedUpdateIsLoggedAndBlocksNothing() throws Exception {
        telegram.rawUpdate("{\"message\": {\"message_id\": \"seven\", \"chat\": []}}");
        telegram.rawUpdate("{\"message\": {\"text\": \"no chat\", \"from\": {\"id\": 1}}}");
        telegram.rawUpdate("{\"some_future_kind\": {}}");
        telegram.direct(USER).send("fine");

        assertThat(receiveOne().text()).isEqualTo("fine");
        assertThat(log.entries()).filteredOn(line -> line.contains("malformed")).hasSize(2);
    }

    @Test
    void twentyRestartsNeverOpenTwoPolls() throws Exception {
        for (int round = 1; round <= 20; round++) {
            restart();
            int polls = round;
            await(() -> telegram.calls("getUpdates").size() == polls);
        }
        await(telegram::hasOpenPoll);
        channel.stop();

        assertThat(telegram.conflicts()).isZero();
        assertThat(telegram.hasOpenPoll()).isFalse();
        assertThat(engine.health()).isEmpty();
    }

    @Test
    void aRivalPollerMeansBackOffAndDegradedHealth() throws Exception {
        telegram.on("getUpdates").times(2).answer(Answer.error(409, FakeTelegram.CONFLICT));
        telegram.direct(USER).send("hello");
        receiveOne();

        assertThat(engine.awaitHealth(Health.Degraded.class).detail()).contains("Another program is polling");
        assertThat(engine.health().getLast()).isEqualTo(new Health.Healthy());
        assertThat(pauseBeforePoll(1)).isGreaterThanOrEqualTo(Duration.ofMillis(500));
        assertThat(pauseBeforePoll(2)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void aWebhookIsReportedAndLeftInPlace() throws Exception {
        telegram.on("getUpdates")
                .answer(Answer.error(409, "Conflict: can't use getUpdates method while webhook is active"));
        channel.start(engine);

        assertThat(engine.awaitHealth(Health.Degraded.class).detail()).contains("deleteWebhook");
        assertThat(telegram.calls("deleteWebhook")).isEmpty();
    }

    @Test
    void aRateLimitedPollWaitsAsLongAsItIsTold() throws Exception {
        telegram.on("getUpdates").answer(Answer.rateLimited(1));
        channel.start(engine);
        engine.awaitHealth(Health.Healthy.class);

        assertThat(pauseBeforePoll(1)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void anErrorThatQuotesTheAddressDoesNotShowTheToken() throws Exception {
        telegram.on("getUpdates")
                .answer(Answer.error(502, "No upstream for /bot" + FakeTelegram.TOKEN + "/getUpdates"));
        channel.start(engine);

        assertThat(engine.awaitHealth(Health.Degraded.class).detail()).contains("No upstream", "<secret>");
    }

    @Test
    void aRevokedTokenFailsTheChannel() throws Exception {
        telegram.on("getUpdates").answer(Answer.error(401, "Unauthorized"));
        channel.start(engine);

        assertThat(engine.awaitHealth(Health.Failed.class).detail()).contains("channels.telegram.botToken");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1:wrong-secret", "wrong-secret", "1:wrong-secret and more", ""})
    void aWrongTokenSaysWhatToChange(String token) {
        assertThatThrownBy(() -> channel(token, telegram.apiUrl()).start(engine))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("channels.telegram.botToken")
                .hasMessageNotContaining("wrong-secret")
                .hasNoCause();
    }

    @Test
    void theDefaultsLackOnlyTheToken() {
        Config config = ConfigFactory.parseMap(Map.of("apiUrl", telegram.apiUrl()))
                .withFallback(ConfigFactory.parseResources("reference.conf").getConfig("channels.telegram"));

        assertThatThrownBy(() -> new TelegramChannel(config).start(engine))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("Set channels.telegram.botToken");
    }

    @Test
    void settingsAreTakenAsPeoplePasteThem() throws Exception {
        channel = channel(" bot" + FakeTelegram.TOKEN + "\n", telegram.apiUrl() + "/");
        channel.start(engine);

        assertThat(telegram.menu())
                .isEqualTo(engine.commands().stream().map(ChatCommand::name).toList());
    }

    private Duration pauseBeforePoll(int index) {
        List<Call> polls = telegram.calls("getUpdates");
        return Duration.between(polls.get(index - 1).time(), polls.get(index).time());
    }
}
