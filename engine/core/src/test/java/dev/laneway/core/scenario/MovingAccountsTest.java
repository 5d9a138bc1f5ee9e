package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.runtime.RunResult;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** An account as it goes from one node to another. */
class MovingAccountsTest extends AccountScenario {
    @Test
    void anAccountIsConnectedOnOneNodeAndEveryNodeKnowsItsHealth() {
        startWith(OPEN);
        botB.context.report(new Health.Degraded("slow"));
        time.settle();
        assertThat(a.channels()).containsExactly(Map.entry("chat", new Health.Degraded("slow")));

        botB.lifecycle.clear();
        moveAccountTo("a");
        assertThat(botB.lifecycle).containsExactly("stop");
        assertThat(botA.lifecycle).containsExactly("start");
        assertThat(b.channels()).containsExactly(Map.entry("chat", new Health.Healthy()));
    }

    @Test
    void aNodeThatStopsHandsItsAccountOverAtOnce() throws Exception {
        startWith(OPEN);
        botB.context.state().put("cursor", "7");
        stop(b);

        assertThat(botB.lifecycle).endsWith("stop");
        assertThat(botA.context.state().get("cursor")).contains("7");
        write(botA, "user", "x");
        onA.of("x").answer();
        assertThat(botA.texts()).containsExactly("re: x");
    }

    @Test
    void theNextOwnerTakesUpTheOutboxInItsOrderAndKeepsAPause() {
        startWith(OPEN);
        HeldRun run = run("user", "x");
        botB.nextSends(new SendResult.RetryAfter(Duration.ofSeconds(30), "slow down"));
        say(run, "one");
        say(run, "two");
        moveAccountTo("a");
        say(run, "three");
        pass(29);
        assertThat(botA.tries).isEmpty();

        pass(1);
        assertThat(botA.texts()).containsExactly("one", "two", "three");
        assertThat(botB.texts()).isEmpty();
    }

    @Test
    void aSendThatOutlastsAHandOverIsRepeatedOnceAndMarked() {
        startWith(OPEN);
        botB.hangNextSend();
        run("user", "x").answer();
        cluster.move(ACCOUNT, "a");
        pass(1);
        botB.cut();
        pass(10);

        assertThat(botB.tries).hasSize(1);
        assertThat(botA.texts()).containsExactly("(possible repeat)\nre: x");
        assertThat(a.outbox().list(10)).isEmpty();
    }

    @Test
    void theNextOwnerTakesUpTheInboxInItsOrder() throws Exception {
        startWith(OPEN);
        // So that a has a range of numbers below those of b.
        send(a, "earlier");
        botB.hold("one");
        botB.put("user", "one", "two");
        CountDownLatch parsed = botA.hold("one");
        moveAccountTo("a");
        botA.context.inbox().put(List.of(new InboxEvent("user", "e3 three")));
        moveAccountTo("b");
        moveAccountTo("a");
        parsed.countDown();

        time.settle();
        assertThat(a.history(Scenario.SESSION, 10))
                .extracting(HistoryItem::text)
                .containsExactly("one", "two", "three");
    }

    @Test
    void aNodeThatHasLostItsAccountUnawaresSendsAndStoresNothing() {
        startWith(OPEN);
        botB.nextSends(new SendResult.RetryAfter(Duration.ofSeconds(1), "slow down"));
        run("user", "x").answer();
        cluster.cutOff("b");
        pass(1);

        assertThat(botB.tries).hasSize(1);
        assertThat(botA.texts()).containsExactly("re: x");
        assertThat(botB.lifecycle).endsWith("stop");
        assertThatThrownBy(() -> botB.context.state().put("cursor", "7")).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> botB.put("user", "y")).isInstanceOf(IOException.class);
    }

    @Test
    void anIdleAccountFindsOutThatItIsLostAndWhatIsLeftOfItStaysFencedWhenItReturns() {
        startWith(OPEN);
        ChannelContext old = botB.context;
        cluster.cutOff("b");
        pass(6);
        assertThat(botB.lifecycle).endsWith("stop");

        cluster.rejoin("b");
        assertThat(cluster.homeOf(ACCOUNT)).contains("b");
        assertThatThrownBy(() -> old.state().put("cursor", "7")).isInstanceOf(IOException.class);
        run("user", "x").answer();
        assertThat(botB.texts()).containsExactly("re: x");
    }

    @Test
    void aFrozenNodeShowsNoTypingWhenItWakes() {
        startWith(OPEN);
        // So that typing is the first to be due, ahead of the account's own look at the store.
        pass(1);
        run("user", "x");
        pass(3);
        botB.typedAt.clear();
        cluster.cutOff("b");
        time.pause(Duration.ofSeconds(30));

        assertThat(botB.typedAt).isEmpty();
        assertThat(botA.typedAt).isNotEmpty();
    }

    @Test
    void theRepliesOfAnAccountThatIsNotConfiguredCanBeDiscardedAndExpire() {
        startWith(OPEN);
        HeldRun run = run("user", "x");
        botB.nextSends(new SendResult.RetryAfter(Duration.ofHours(1), "slow down"));
        say(run, "one");
        run.end(RunResult.answer("two"));
        stop(b);
        stop(a);

        start();

        assertThat(b.channels()).isEmpty();
        assertThat(b.outbox().discard(b.outbox().list(1).getFirst().id())).isTrue();
        time.pause(Duration.ofHours(24));
        assertThat(a.outbox().undelivered(10)).extracting(OutboxItem::text).containsExactly("two");
    }
}
