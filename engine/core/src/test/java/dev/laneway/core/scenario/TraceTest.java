package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.Trace;
import dev.laneway.core.api.TurnedAway;
import dev.laneway.core.message.Requester;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What an operator learns of a message that got no answer. */
class TraceTest extends Scenario {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private Trace trace(String text) {
        return laneway.records().trace(status(text).message().number()).orElseThrow();
    }

    /** Each step as its second, its kind and who caused it. */
    private List<String> steps(String text) {
        return trace(text).steps().stream()
                .map(step ->
                        (Duration.between(START, step.at()).toSeconds() + " " + step.kind() + " " + step.by()).strip())
                .toList();
    }

    private List<String> turnedAway(String sender) {
        time.settle();
        return laneway.records().turnedAway("chat", sender).stream()
                .map(line -> line.count() + " " + line.cause())
                .toList();
    }

    @Test
    void eachStepHasItsTimeFromSendingToDeliveryAndOutlastsACrash() {
        queue("mode: 'followup', debounceMs: 0");
        send("a");
        pass(1000);
        receive(direct("user", "b").sentAt(START));
        assertThat(trace("b").verdict()).contains("number 1 in the queue", "which is at work");
        pass(2000);
        run().answer();
        pass(4000);
        channel.nextSends(new SendResult.RetryAfter(Duration.ofSeconds(10), "too many requests"));
        run().answer();
        assertThat(trace("b").verdict()).contains("waits in the outbox", "too many requests");
        pass(10_000);
        crash();

        assertThat(steps("b"))
                .containsExactly("0 sent", "1 admitted", "3 started", "7 replied", "7 ended", "17 delivered");
        assertThat(trace("b").verdict()).isEqualTo("Answered and delivered.");
        assertThat(laneway.records().traces("chat", "user", 5))
                .extracting(trace -> trace.entry().message().text())
                .containsExactly("b", "a");
    }

    @Test
    void noCommitIsMadeForStepsAlone() {
        start();
        send("a", "b");
        drain();

        assertThat(store.commits)
                .anyMatch(commit -> commit.stream().anyMatch(Change.AddStep.class::isInstance))
                .noneMatch(commit -> !commit.isEmpty() && commit.stream().allMatch(Change.AddStep.class::isInstance));
    }

    @Test
    void whoeverCancelledIsNamed() throws Exception {
        queue("mode: 'followup', debounceMs: 0");
        sendInGroup("ana", "running");
        sendInGroup("ana", "own");
        sendInGroup("ana", "listed");
        sendInGroup("ana", "deleted");

        sendInGroup("ana", "/queue cancel " + status("own").message().number());
        laneway.cancel(status("listed").message().number(), Requester.ADMIN);
        channel.context.handle(new ChannelEvent.Deleted(
                "default", "room", status("deleted").message().id()));
        sendInGroup("admin", "/stop");

        assertThat(steps("own")).contains("0 ended chat:ana");
        assertThat(steps("listed")).contains("0 ended operator");
        assertThat(steps("deleted")).contains("0 ended platform");
        assertThat(trace("running").verdict()).startsWith("Not answered, but cancelled by chat:admin: ");
    }

    @Test
    void aSteerHasOnlyWhatItsRunSaidAfterItJoined() {
        queue("debounceMs: 0");
        send("a");
        run().act(turn -> {
            turn.reply().append("Early.");
            turn.reply().send();
        });
        pass(1000);
        send("b");
        run().absorb();
        pass(1000);
        run().answer();

        assertThat(steps("b")).containsExactly("1 admitted", "1 joined", "2 replied", "2 ended", "2 delivered");
    }

    @Test
    void aLineOfASummaryTellsHowTheSummarysRunWent() {
        queue("mode: 'followup', debounceMs: 0, cap: 1");
        send("a", "line", "c");
        run().answer();
        run().end(RunResult.failed("no credit"));

        assertThat(steps("line")).contains("0 folded", "0 notified");
        assertThat(trace("line").verdict()).contains("one line about it", "failed: no credit");
    }

    @Test
    void anOutageAFailureAndSilenceAreToldApart() {
        start();
        send("late");
        run().notNow();
        assertThat(trace("late").verdict()).contains("not available");
        pass(Duration.ofMinutes(1));
        run().end(RunResult.failed("no credit"));
        send("quiet");
        pass(Duration.ofMinutes(1));
        run().end(RunResult.done());

        assertThat(trace("late").steps())
                .extracting(Trace.Step::kind)
                .containsSubsequence("started", "deferred", "resumed", "ended");
        assertThat(trace("late").verdict()).contains("failed", "no credit");
        assertThat(trace("quiet").verdict()).contains("without a word");
    }

    @Test
    void aReplyIsFollowedThroughARefusalARetryAndItsDiscarding() {
        start();
        channel.nextSends(new SendResult.Refused("blocked"), new SendResult.RetryAfter(Duration.ofHours(1), "later"));
        send("a");
        run().answer();
        assertThat(trace("a").verdict()).contains("could not be delivered", "blocked");

        assertThat(laneway.outbox().retryAll()).isOne();
        time.settle();
        long reply = laneway.outbox().list(1).getFirst().id();
        assertThat(laneway.outbox().discard(reply)).isTrue();
        pass(Duration.ofHours(2));
        restart();

        assertThat(steps("a")).endsWith("0 undelivered", "0 retried", "0 discarded");
        assertThat(replies()).isEmpty();
        assertThat(laneway.outbox().list(9)).isEmpty();
        assertThat(laneway.outbox().discard(reply)).isFalse();
    }

    @Test
    void whatWasNeverAdmittedIsCountedWithoutItsTextAndOutlastsAStop() {
        startClosed("{ channels: { chat: { allowFrom: ['ana'], groups: { room: {} } } } }");
        sendAs("bob", "private");
        sendAs("bob", "private");
        receive(InboundMessage.group("g1", "room", Sender.of("ana"), false).text("private"));
        receive(InboundMessage.group("g2", "other", Sender.of("ana"), true).text("private"));
        InboundMessage.Builder twice = direct("ana", "twice");
        receive(twice);
        receive(twice);
        store.fill();
        sendAs("ana", "private");
        store.mend();
        pass(2000);
        restart();

        assertThat(turnedAway("bob")).containsExactly("2 NOT_ALLOWED");
        assertThat(turnedAway("ana"))
                .containsExactlyInAnyOrder("1 NO_MENTION", "1 CLOSED_GROUP", "1 DUPLICATE", "1 REFUSED");
        assertThat(store.commits.toString()).contains("turned-away").doesNotContain("private");
    }

    @Test
    void aFilteredMessageIsFoundWhetherItWasStoredOrNot() {
        with(builder -> builder.filter("no", message -> new FilterResult.Refused("it is rude")));
        start("{ messages: { filters: ['no'] } }");
        send("a");
        laneway.send(Submission.to("s", "b").sender(Sender.of("ana")).build());

        assertThat(laneway.records().traces("chat", "user", 1).getFirst().verdict())
                .contains("rejected: it is rude");
        assertThat(laneway.records().turnedAway("app", "ana"))
                .extracting(TurnedAway::cause)
                .containsExactly(TurnedAway.Cause.FILTERED);
    }

    @Test
    void aFloodCostsOneCommitAMinuteAndPushesOutOnlyItsOwnKind() {
        startClosed("{ channels: { chat: { groups: { room: {} } } } }");
        sendInGroup("colleague", "hello");
        store.commits.clear();

        for (int n = 0; n < 2000; n++) {
            channel.receive(InboundMessage.group("f" + n, "room", Sender.of("s" + n), false)
                    .text("x")
                    .build());
        }
        pass(Duration.ofMinutes(10));
        assertThat(store.commits).hasSize(1);
        crash();

        assertThat(store.contents.values("turned-away", "", 5000)).hasSize(501);
        assertThat(turnedAway("colleague")).containsExactly("1 NOT_ALLOWED");
        assertThat(turnedAway("s1999")).containsExactly("1 NO_MENTION");
    }
}
