package dev.laneway.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.message.Requester;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OperatorCommandsTest extends CommandFixture {
    private static final String SESSION = "agent:main:work";
    private static final String JOBS = """
            { cron: { jobs: [
              { id: 'report', every: '1d', prompt: 'delegate' },
              { id: 'broken', every: '1d', prompt: 'fail' },
              { id: 'slow', every: '1d', prompt: 'hold' } ] } }""";

    @Test
    void statusSaysThatNoGatewayRunsAndMakesNoStore() {
        assertThat(run("status").out()).startsWith("No gateway is running");
        assertThat(run("status", "--json").json().path("running").asBoolean(true))
                .isFalse();
        assertThat(home.storeFile()).doesNotExist();
    }

    @Test
    void statusShowsAGatewaysStuckSessionAndItsRecovery() throws IOException {
        configure("{ diagnostics: { stuckSessionWarnMs: '1s', stuckSessionAbortMs: '2s' } }");
        serve(home.engine()).send(SESSION, "hold");
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(run("status").out())
                        .contains("is running at ws://127.0.0.1:")
                        .containsPattern(SESSION + " +aborted +session.stalled"));
    }

    @Test
    void statusNamesAnOutageWithItsCause() {
        serve(home.engine()).send(SESSION, "outage");
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(run("status").out())
                        .contains("The runtime demo has been out of service since", "The provider is overloaded"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWaitingMessageIsListedAndCancelled(boolean running) {
        Laneway engine = serve(home.engine());
        engine.send(SESSION, "hold");
        engine.send(SESSION, "/followup later");
        if (!running) {
            stopGateway();
        }
        assertThat(run("queue", "list").out()).contains("waiting 1", "later");
        Result listed = run("queue", "list", "--session", "work", "--json");
        String id = listed.json().at("/sessions/0/messages/1/number").asString();
        assertThat(run("queue", "cancel", "#" + id).status()).isZero();
        assertThat(run("queue", "list").out()).contains("hold").doesNotContain("later");
        assertThat(run("queue", "cancel", id).status()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStrangerIsPairedAndARefusedReplyRetried(boolean running) throws Exception {
        RefusingChannel channel = new RefusingChannel();
        Laneway engine = serve(home.engine().channel("chat", channel));
        channel.context
                .get()
                .receive(InboundMessage.direct("1", "ana", Sender.of("ana"))
                        .text("hi")
                        .build());
        await().atMost(Duration.ofMinutes(1))
                .until(() -> engine.outbox().list(9).stream().anyMatch(OutboxItem::undelivered));
        assertThat(run("status").out()).containsPattern("chat +healthy");
        if (!running) {
            stopGateway();
        }
        String code = run("pair", "list", "--json").json().at("/pending/0/code").asString();
        assertThat(run("outbox", "list").out()).contains("chat:default:ana", "undelivered", "blocked");
        assertThat(run(
                                "outbox",
                                "retry",
                                run("outbox", "list", "--json")
                                        .json()
                                        .at("/replies/0/id")
                                        .asString())
                        .status())
                .isZero();
        assertThat(run("outbox", "retry", "999").status()).isEqualTo(1);
        if (running) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> run("outbox", "retry", "--all").out().startsWith("1 reply will be sent"));
        }
        String reply =
                run("outbox", "list", "--json").json().at("/replies/0/id").asString();
        assertThat(run("outbox", "discard", reply).status()).isZero();
        assertThat(run("outbox", "discard", reply).status()).isOne();
        assertThat(run("outbox", "retry", "--all").status()).isOne();
        assertThat(run("pair", "approve", code).out()).startsWith("Approved ana on chat");
        assertThat(run("pair", "deny", code).err()).contains("is not pending");
        assertThat(run("pair", "list").out()).contains("No code is pending").containsPattern("chat +ana");
        assertThat(run("pair", "revoke", "chat", "ana").status()).isZero();
        assertThat(run("pair", "revoke", "chat", "ana").err()).contains("was not approved");
    }

    @Test
    void withNoGatewayAJobRunsToItsEndAndNothingElseRuns() throws IOException {
        configure(JOBS);
        try (Laneway engine = home.engine().open()) {
            engine.send(SESSION, "somebody's message");
        }
        Result result = run("cron", "run", "report");
        assertThat(result.status()).isZero();
        assertThat(result.out()).contains("re: delegate", "re: count");
        assertThat(run("tasks", "list").out())
                .containsPattern("cron +succeeded")
                .containsPattern("subagent +succeeded");
        assertThat(run("queue", "list").out()).contains("somebody's message");
    }

    @Test
    void aJobThatFailsOrIsUnknownFailsTheCommand() throws IOException {
        configure(JOBS);
        assertThat(run("cron", "run", "broken"))
                .matches(result -> result.status() == 1 && result.err().contains("as asked"));
        assertThat(run("cron", "run", "absent")).isEqualTo(new Result(1, "", "There is no cron job \"absent\".\n"));
    }

    @Test
    void aGatewayRunsAJobOnceAtATimeUntilItIsCancelled() throws IOException {
        configure(JOBS);
        serve(home.engine());
        String id = run("cron", "run", "slow", "--json").json().at("/task/id").asString();
        assertThat(run("cron", "run", "slow").err()).contains("has not ended yet");
        assertThat(run("cron", "list").out()).containsPattern("slow .* " + id + " +hold");
        assertThat(run("tasks", "cancel", id).status()).isZero();
        assertThat(run("tasks", "list").out()).containsPattern("cron +cancelled");
    }

    @Test
    void noTextDrivesTheTerminalAndJsonStillHoldsIt() throws IOException {
        configure("{ cron: { jobs: [{ id: 'a', every: '1d', prompt: 'x\\u001b[2J\\u009b\\u202ey' }] } }");
        assertThat(run("cron", "list").out()).contains("x\\u001b[2J\\u009b\\u202ey");
        Result listed = run("cron", "list", "--json");
        assertThat(listed.out().strip()).isPrintable();
        assertThat(listed.json().at("/jobs/0/prompt").asString()).isEqualTo("x\u001b[2J\u009b" + (char) 0x202e + "y");
    }

    @Test
    void aRunningSummaryIsCancelledByTheIdThatIsListed() {
        Laneway engine = serve(home.engine());
        engine.send(SESSION, "/queue followup cap:1 debounce:0ms");
        engine.send(Submission.to(SESSION, "hold").id("first").build());
        await().atMost(Duration.ofMinutes(1))
                .until(() -> engine.session(SESSION).orElseThrow().run().isPresent());
        engine.send(SESSION, "hold");
        engine.send(SESSION, "later");
        engine.cancel(SESSION, "first", Requester.ADMIN);
        String id = await().atMost(Duration.ofMinutes(1))
                .until(
                        () -> run("queue", "list", "--json")
                                .json()
                                .at("/sessions/0/run/number")
                                .asString(""),
                        number -> number.startsWith("-"));
        assertThat(run("queue", "list").out()).contains(id);
        assertThat(run("queue", "cancel", id)).isEqualTo(new Result(0, "Cancelled message " + id + ".\n", ""));
    }

    @Test
    void aStoreThatAChatHoldsIsNamed() {
        try (Laneway chat = home.engine().open()) {
            assertThat(run("status").err()).contains("another Laneway process", "laneway chat");
        }
    }

    private static final class RefusingChannel implements ChannelAdapter {
        final CompletableFuture<ChannelContext> context = new CompletableFuture<>();

        @Override
        public void start(ChannelContext given) {
            context.complete(given);
        }

        @Override
        public SendResult send(OutboundMessage message) {
            return new SendResult.Refused("blocked");
        }

        @Override
        public void stop() {}
    }
}
