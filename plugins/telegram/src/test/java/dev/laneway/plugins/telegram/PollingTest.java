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
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.Inbox;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.testkit.Fault;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PollingTest extends TelegramFixture {
    @Test
    void theOffsetStaysWhileTheInboxIsFullAndOnlyCommandsWithoutAPromptPass() throws Exception {
        engine.inbox().failPuts(true);
        List.of("one", "/steer left", "/stopwatch")
                .forEach(text -> telegram.direct(USER).send(text));
        telegram.direct(USER).forwardedFrom("Author").send("/new");
        telegram.direct(USER).send("/stop");
        engine.start(channel);
        await(() -> telegram.calls("getUpdates").size() > 1);

        assertThat(engine.awaitHealth(Health.Degraded.class).detail()).contains("cannot be confirmed");
        assertThat(engine.accepted()).extracting(InboundMessage::text).containsExactly("/stop");
        assertThat(telegram.unconfirmedUpdates()).isEqualTo(5);

        engine.inbox().failPuts(false);
        assertThat(receiveAll())
                .extracting(InboundMessage::text)
                .containsExactly("/stop", "one", "/steer left", "/stopwatch", "/new");
        assertThat(engine.offers()).noneMatch(offer -> offer.answer() instanceof Admission.Duplicate);
        assertThat(engine.health().getLast()).isEqualTo(new Health.Healthy());
    }

    @Test
    void aChatForWhichTheInboxHasNoRoomHoldsUpNoOther() throws Exception {
        AtomicBoolean full = new AtomicBoolean(true);
        Inbox inbox = events -> {
            if (full.get() && events.stream().anyMatch(event -> event.chat().equals("" + GROUP))) {
                throw new IOException("This chat is full");
            }
            engine.inbox().put(events);
        };
        telegram.direct(USER).send("before");
        telegram.group(GROUP, USER).send("flood");
        telegram.direct(USER).send("behind");
        channel.start((ChannelContext) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ChannelContext.class},
                (proxy, method, arguments) ->
                        method.getName().equals("inbox") ? inbox : method.invoke(engine, arguments)));
        await(() -> telegram.calls("getUpdates").size() > 2);

        assertThat(engine.inbox().stored()).extracting(InboxEvent::chat).containsExactly("" + USER, "" + USER);
        assertThat(telegram.unconfirmedUpdates()).isEqualTo(2);

        full.set(false);
        await(() -> telegram.unconfirmedUpdates() == 0);
        assertThat(engine.inbox().stored()).hasSize(3);
    }

    @Test
    void aBatchCostsOneCommit() throws Exception {
        List.of(1L, 2L, 3L).forEach(user -> telegram.direct(user).send("hello"));
        engine.start(channel);

        assertThat(receiveAll()).hasSize(3);
        assertThat(engine.inbox().puts()).isOne();
    }

    @Test
    void anotherBotsStoredUpdateIsSetAside() throws Exception {
        telegram.direct(USER).send("hello");
        receiveOne();
        InboxEvent stored = engine.inbox().stored().getFirst();

        assertThatThrownBy(() ->
                        channel.parse(new InboxEvent("1", stored.payload().replace("" + FakeTelegram.BOT_ID, "42"))))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("bot 42");
    }

    @Test
    void aMessageThatWasStoredButNotConfirmedComesBackAsADuplicate() throws Exception {
        Fault<?, ?> confirmation = telegram.on("getUpdates")
                .where(call -> !call.parameter("offset").isEmpty())
                .hold();
        telegram.direct(USER).send("once");
        engine.start(channel);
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
    void aMalformedUpdateIsSetAsideAndBlocksNothing() throws Exception {
        telegram.rawUpdate("{\"message\": {\"message_id\": \"seven\", \"chat\": []}}");
        telegram.rawUpdate("{\"message\": {\"text\": \"no chat\", \"from\": {\"id\": 1}}}");
        telegram.rawUpdate("{\"some_future_kind\": {}}");
        telegram.direct(USER).send("fine");

        assertThat(receiveOne().text()).isEqualTo("fine");
        assertThat(engine.inbox().setAside()).hasSize(2);
    }

    @Test
    void twentyRestartsNeverOpenTwoPolls() throws Exception {
        for (int round = 1; round <= 20; round++) {
            restart();
            int polls = round;
            await(() -> telegram.calls("getUpdates").size() == polls);
        }
        await(telegram::hasOpenPoll);
        engine.stop(channel);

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
        engine.start(channel);

        assertThat(engine.awaitHealth(Health.Degraded.class).detail()).contains("deleteWebhook");
        assertThat(telegram.calls("deleteWebhook")).isEmpty();
    }

    @Test
    void aRateLimitedPollWaitsAsLongAsItIsTold() throws Exception {
        telegram.on("getUpdates").answer(Answer.rateLimited(1));
        engine.start(channel);
        engine.awaitHealth(Health.Healthy.class);

        assertThat(pauseBeforePoll(1)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void anErrorThatQuotesTheAddressDoesNotShowTheToken() throws Exception {
        telegram.on("getUpdates")
                .answer(Answer.error(502, "No upstream for /bot" + FakeTelegram.TOKEN + "/getUpdates"));
        engine.start(channel);

        assertThat(engine.awaitHealth(Health.Degraded.class).detail()).contains("No upstream", "<secret>");
    }

    @Test
    void aRevokedTokenFailsTheChannel() throws Exception {
        telegram.on("getUpdates").answer(Answer.error(401, "Unauthorized"));
        engine.start(channel);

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
        engine.start(channel);

        assertThat(telegram.menu())
                .isEqualTo(engine.commands().stream().map(ChatCommand::name).toList());
    }

    private Duration pauseBeforePoll(int index) {
        List<Call> polls = telegram.calls("getUpdates");
        return Duration.between(polls.get(index - 1).time(), polls.get(index).time());
    }
}
