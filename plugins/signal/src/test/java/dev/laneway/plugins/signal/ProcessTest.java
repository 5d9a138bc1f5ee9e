package dev.laneway.plugins.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.jsonrpc.fake.Call;
import dev.laneway.plugins.signal.fake.FakeSignalCli;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Health;
import dev.laneway.testkit.Fault;
import dev.laneway.testkit.PluginConfigs;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessTest extends SignalFixture {
    @Test
    void aChildHasEndedBeforeTheNextBegins() throws Exception {
        start();
        context.stop(channel);

        assertThat(signal.connections().getFirst().isRunning()).isFalse();
        start();
        assertThat(signal.lockWaits()).isZero();
    }

    @Test
    void whatComesDuringAStopIsStoredAndTheRestStaysOnTheServer() throws Exception {
        start();
        Fault<Call, Answer> unsubscribing = signal.on("unsubscribeReceive").hold();
        Thread.ofVirtual().start(() -> {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !signal.calls("unsubscribeReceive").isEmpty());
            signal.from(USER).send("during");
            unsubscribing.release();
        });
        context.stop(channel);
        signal.from(USER).send("after");

        assertThat(context.inbox().stored()).hasSize(1);
        assertThat(signal.waitingOnServer()).isOne();
        start();
        assertThat(awaitTexts(2)).containsExactly("during", "after");
    }

    @Test
    void whileTheInboxRefusesTheServerKeepsTheMessages() throws Exception {
        start();
        context.inbox().failPuts(true);
        signal.from(USER).send("one");
        context.awaitHealth(Health.Degraded.class);
        await().atMost(Duration.ofMinutes(1)).until(() -> !signal.isSubscribed());
        signal.from(USER).send("two");
        assertThat(signal.waitingOnServer()).isOne();

        context.inbox().failPuts(false);

        assertThat(awaitTexts(2)).containsExactly("one", "two");
        assertThat(context.health().getLast()).isEqualTo(new Health.Healthy());
    }

    @Test
    void whatTheInboxRefusedOutlastsTheChild() throws Exception {
        start();
        context.inbox().failPuts(true);
        signal.from(USER).send("one");
        context.awaitHealth(Health.Degraded.class);
        context.stop(channel);
        context.inbox().failPuts(false);
        start();

        assertThat(awaitTexts(1)).containsExactly("one");
    }

    @Test
    void aDeadChildIsReportedAndItsLastMessageKept() throws Exception {
        start();
        signal.from(USER).send("last");
        signal.connections().getFirst().exit();

        assertThat(context.awaitHealth(Health.Disconnected.class).detail()).contains("its process ended");
        context.stop(channel);
        start();
        assertThat(awaitTexts(1)).containsExactly("last");
    }

    @Test
    void aFrozenChildIsReported() throws Exception {
        signal.on("version").hold();
        channel = new SignalChannel(new SignalSettings(signal.command(), FakeSignalCli.ACCOUNT, Duration.ofMillis(20)));
        context.start(channel);

        assertThat(context.awaitHealth(Health.Disconnected.class).detail()).contains("stopped answering");
    }

    @Test
    void aLookupThatIsRefusedDoesNotStopTheStart() throws Exception {
        signal.on("getUserStatus").answer(Answer.error(-5, "Rate limit"));
        start();
        signal.from(USER).inGroup().sendMentioning("\uFFFC hi", FakeSignalCli.BOT);

        assertThat(context.awaitAccepted(1).getFirst().isAddressed()).isTrue();
    }

    @Test
    void whatOnlyTheOperatorCanMendIsNamedByTheStartAndByTheCheck() throws Exception {
        Map.of(
                        "Register or link", channel(signal.command(), "+15555550123"),
                        "channels.signal.command", channel(signal.command() + "-missing", FakeSignalCli.ACCOUNT))
                .forEach((remedy, wrong) -> assertThat(wrong).satisfies(it -> {
                    assertThatThrownBy(() -> it.start(context))
                            .isInstanceOf(SetupException.class)
                            .hasMessageContaining(remedy);
                    assertThat(it.checkOnline().getFirst().remedy().orElseThrow())
                            .contains(remedy);
                }));
    }

    @Test
    void theOfflineCheckLooksForTheProgramAndStartsNothing() {
        assertThat(channel.checkStart()).singleElement().matches(result -> result.isPassed());
        assertThat(signal.connections()).isEmpty();
        assertThat(channel(signal.command() + "-missing", FakeSignalCli.ACCOUNT).checkStart())
                .singleElement()
                .matches(result -> !result.isPassed());
    }

    @Test
    void theCheckTakesNoMessageAndDoesNotWaitForARunningGateway() throws Exception {
        signal.from(USER).send("waiting");
        assertThat(channel.checkOnline().getFirst().detail()).isEqualTo("Signal accepts the account.");
        assertThat(signal.waitingOnServer()).isOne();

        signal.on("listDevices").answer(Answer.error(-3, "Authorization failed"));
        assertThat(channel.checkOnline().getFirst().isPassed()).isFalse();

        start();
        assertThat(channel.checkOnline().getFirst().detail()).contains("Signal was not asked");
    }

    @ParameterizedTest
    @ValueSource(strings = {"15555559999", " +1 (555) 555-9999", "\u202A+1\u00A0555\u2011555.9999\u202C"})
    void aNumberIsTakenAsPeopleWriteIt(String typed) {
        assertThat(SignalSettings.from(PluginConfigs.of("channels.signal", Map.of("account", typed)))
                        .account())
                .isEqualTo(FakeSignalCli.ACCOUNT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0171 5550100", "--config=/etc"})
    void whatIsNoNumberWithACountryCodeIsRefused(String typed) {
        assertThatThrownBy(() -> channel("signal-cli", typed))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("channels.signal.account");
    }
}
