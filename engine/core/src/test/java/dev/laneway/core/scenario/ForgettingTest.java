package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Mode;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.sdk.channel.SendResult;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code /new} and {@code history.retentionDays} reach what runtimes keep. */
class ForgettingTest extends Scenario {
    private static final Duration DAY = Duration.ofDays(1);
    private final ForgetfulAgent outside = new ForgetfulAgent(agent.runtime());

    private void begin(int retentionDays) {
        with(builder -> builder.runtime("outside", outside));
        start(
                "{ agents: { defaults: { runtime: 'outside' } }, diagnostics: { enabled: false }, history: { retentionDays: "
                        + retentionDays + " } }");
    }

    private void ask(String text) {
        send(text);
        run().answer();
    }

    private List<String> history() {
        time.settle();
        return laneway.records().export(SESSION, 0, 100, 10_000).stream()
                .map(HistoryItem::text)
                .toList();
    }

    private void assertNoStateIsKept() {
        time.settle();
        assertThat(outside.kept).isEmpty();
        assertThat(store.contents.spaces("")).noneMatch(space -> space.contains("conversation"));
        assertThat(store.contents.logSize(Keys.conversationSpace(run().turn.conversationId(), "outside")))
                .isZero();
    }

    @Test
    void aNewConversationHasTheOldOneForgottenOnceItsRunHasReturned() {
        agent.deaf = true;
        begin(0);
        ask("a");
        send("b", "/new");
        pass(5000);
        assertThat(outside.kept.values()).containsExactly("a");

        run().answer();

        assertNoStateIsKept();
    }

    @Test
    void aRuntimeThatFailsToForgetIsAskedAgainAfterACrashAndEachHour() {
        begin(0);
        ask("a");
        outside.isBroken = true;
        send("/new");
        crash();
        assertThat(laneway.records().erase(SESSION).warnings())
                .singleElement()
                .asString()
                .contains("outside", "it will not start");
        outside.isBroken = false;

        pass(Duration.ofHours(1));

        assertNoStateIsKept();
    }

    @Test
    void historyIsKeptByDefault() {
        start();
        ask("a");
        time.pause(DAY.multipliedBy(4000));

        assertThat(history()).containsExactly("a", "re: a");
    }

    @Test
    void olderHistoryGoesWithTheAgentsMemoryOfItAndAtLastItsSession() {
        begin(3);
        ask("old");
        pass(DAY.multipliedBy(2));
        ask("newer");
        pass(DAY.minusHours(1));
        assertThat(history()).hasSize(4);

        pass(Duration.ofHours(2));
        assertThat(history()).containsExactly("newer", "re: newer");
        assertNoStateIsKept();

        ask("latest");
        pass(DAY.multipliedBy(2));
        assertThat(history()).containsExactly("latest", "re: latest");
        assertThat(outside.kept.values())
                .as("a conversation with nothing old goes on")
                .containsExactly("latest");

        pass(DAY.multipliedBy(2));
        assertThat(laneway.sessions("", 9)).isEmpty();
        assertNoStateIsKept();
    }

    @Test
    void aConversationInUseGetsOneMoreDay() {
        begin(1);
        ask("old");
        pass(DAY.minusMinutes(30));
        send("long");

        pass(Duration.ofHours(12));
        assertThat(history()).contains("old");
        pass(Duration.ofHours(14));
        assertThat(history()).containsExactly("long");

        run().answer();
        assertThat(lastReply()).isEqualTo("re: long");
        assertNoStateIsKept();
    }

    @Test
    void whatWasNeverDeliveredGoesTooAndASessionsSettingsStay() {
        begin(1);
        send("/queue collect");
        channel.nextSends(new SendResult.Refused("blocked"));
        send("a");
        run().act(turn -> turn.subagents().spawn("child"));
        agent.of("a").answer();
        drain();
        assertThat(laneway.outbox().list(9)).hasSize(1);

        pass(DAY.plusHours(2));

        assertThat(history()).isEmpty();
        assertThat(laneway.outbox().list(9)).isEmpty();
        assertThat(laneway.tasks().list(9)).isEmpty();
        assertThat(laneway.settings("chat", SESSION).mode().value()).isEqualTo(Mode.COLLECT);
    }
}
