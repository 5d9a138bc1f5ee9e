package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import dev.laneway.core.api.InboxAdmin;
import dev.laneway.core.cluster.InProcessCluster;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Webhooks, the inbox and access, from the node that does not have the account. */
class IntakeAcrossNodesTest extends AccountScenario {
    private CompletableFuture<WebhookResponse> post(String body) {
        return begin(() -> a.webhook(
                "chat",
                WebhookRequest.builder("POST")
                        .header("Proof", "p")
                        .query("q", "é")
                        .body(body)
                        .build()));
    }

    @Test
    void aWebhookHasTheSameAnswersAndLimitsOnEveryNode() throws Exception {
        startWith(OPEN);
        botB.hook = request -> WebhookResponse.json(
                201, request.header("proof").orElseThrow() + request.query("q").orElseThrow() + request.text());

        assertThat(post("x")).isCompletedWithValue(WebhookResponse.json(201, "péx"));
        assertThat(post("x".repeat(101)).resultNow().status()).isEqualTo(413);
        assertThat(a.webhookBodyLimit("chat")).hasValue(100);
        assertThat(a.webhookBodyLimit("none")).isEmpty();
        botB.context.report(new Health.Failed("no token"));
        time.settle();
        assertThat(post("x").resultNow().status()).isEqualTo(503);
    }

    @Test
    void aSlowRequestIsCarriedOutOnceThoughAnAnswerIsLost() {
        startWith(OPEN);
        AtomicInteger calls = new AtomicInteger();
        CountDownLatch done = new CountDownLatch(1);
        botB.hook = request -> {
            calls.incrementAndGet();
            done.await();
            return WebhookResponse.ok();
        };
        cluster.fates(() -> InProcessCluster.Fate.ANSWER_LOST);
        CompletableFuture<WebhookResponse> answer = post("x");
        deliverCalls();
        pass(7);
        done.countDown();
        pass(4);

        assertThat(answer).isCompletedWithValue(WebhookResponse.ok());
        assertThat(calls).hasValue(1);
    }

    @Test
    void aRequestThatAMoveCutsGoesToTheNextOwner() {
        startWith(OPEN);
        botB.hook = request -> new SynchronousQueue<WebhookResponse>().take();
        CompletableFuture<WebhookResponse> answer = post("x");
        cluster.move(ACCOUNT, "a");
        pass(1);

        assertThat(answer).isCompletedWithValue(WebhookResponse.ok());
        assertThat(live(onA)).containsExactly("x");
    }

    @Test
    void aRequestIsToldToTryAgainIfTheAccountsNodeStaysOutOfReach() {
        startWith(OPEN);
        loseCalls();
        CompletableFuture<WebhookResponse> answer = post("x");
        pass(16);
        assertThat(answer.resultNow().status()).isEqualTo(503);
    }

    @Test
    void theInboxIsListedAndMendedFromAnyNode() throws Exception {
        startWith(OPEN);
        assertThat(a.inbox().counts()).containsExactly(Map.entry("chat", new InboxAdmin.Counts(0, 0)));
        botB.extras.put("bad", message -> {
            throw new IllegalStateException("unreadable");
        });
        botB.extras.put("late", message -> {
            throw new IOException("out of reach");
        });
        botB.put("user", "bad", "bad", "late");
        time.settle();

        List<InboxAdmin.Item> items = a.inbox().list(10);
        assertThat(items).extracting(InboxAdmin.Item::setAside).containsExactly(true, true, false);
        assertThat(items.getLast().problem()).contains("out of reach");
        assertThat(a.inbox().counts()).containsEntry("chat", new InboxAdmin.Counts(1, 2));
        botB.extras.clear();
        assertThat(a.inbox().discard(items.getFirst().id())).isTrue();
        assertThat(a.inbox().retryAll()).isEqualTo(1);
        pass(1);
        assertThat(a.inbox().list(10)).isEmpty();
        onA.of("late").answer();
        assertThat(live(onA)).containsExactly("bad");
    }

    @Test
    void aStrangerIsLetInAndShutOutFromAnyNode() {
        startWith("");
        write(botB, "ana", "hello");
        String code = a.pairing().pending().getFirst().code();
        assertThat(a.pairing().approve(code)).isPresent();
        assertThat(b.pairing().approve(code)).isEmpty();
        HeldRun run = run("ana", "x");
        assertThat(botB.texts()).hasSize(2).last().asString().contains("You are let in");

        assertThat(a.pairing().revoke("chat", "ana")).isTrue();
        assertThat(run.isLive()).isFalse();
        assertThat(write(botB, "ana", "y").resultNow()).isInstanceOf(Admission.Ignored.class);
    }

    @Test
    void whatANodeAdmittedBeforeItsOwnReloadIsCancelledByIt() {
        startWith("allowFrom: ['ana']");
        Config without = ConfigFile.parse(config("allowFrom: ['bob']"), "laneway.json5");
        a.reloads().apply(without);
        HeldRun run = run("ana", "x");
        b.reloads().apply(without);

        assertThat(run.isLive()).isFalse();
    }

    @Test
    void aNodeThatStartsWithAnOldListCancelsNothingThatAnotherLetsIn() {
        startWith("allowFrom: ['ana']");
        HeldRun run = run("ana", "x");
        stop(b);
        String without = config("allowFrom: ['bob']");
        b = node("b", without, builder -> builder.runtime(onB.runtime()).channel("chat", botB));
        pass(10);
        assertThat(run.isLive()).isTrue();

        a.reloads().apply(ConfigFile.parse(without, "laneway.json5"));
        assertThat(run.isLive()).isFalse();
    }

    @Test
    void aClusterThatStartsWithNewRulesRunsNothingOfThoseWhomTheyShutOut() {
        startWith("allowFrom: ['ana']");
        run("ana", "x");
        write(botB, "ana", "y");
        stop(b);
        stop(a);
        int runs = onA.runs().size() + onB.runs().size();
        startWith("allowFrom: ['bob']");
        pass(10);

        assertThat(onA.runs().size() + onB.runs().size()).isEqualTo(runs);
        assertThat(a.busySessions("", 10)).isEmpty();
    }
}
