package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.Load;
import dev.laneway.core.api.Records;
import dev.laneway.core.api.Task;
import dev.laneway.core.api.Watchdog;
import dev.laneway.core.background.Cron;
import dev.laneway.core.cluster.InProcessCluster.Fate;
import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.internal.remote.Units;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.queue.Cancellation;
import dev.laneway.core.session.SessionView;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Caller;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.runtime.TurnMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** Everything here is asked of the node {@code b}, while the shard lives on {@code a}. */
class AnyNodeTest extends NodesScenario {
    @Test
    void aLostCallIsMadeAgainAndNothingOvertakesIt() {
        start();
        nextCalls(Fate.REQUEST_LOST);

        List<CompletableFuture<Admitted>> answers = List.of(submit(b, message("one")), submit(b, message("two")));
        assertThat(history()).isEmpty();
        pass(11);

        assertThat(answers).allMatch(answer -> answer.resultNow() instanceof Admitted.Stored);
        assertThat(history()).containsExactly("one", "two");
    }

    @Test
    void aSecondTryThatFindsTheFirstIsNoDuplicate() {
        start();
        send(b, "one");
        nextCalls(Fate.ANSWER_LOST);

        CompletableFuture<Admitted> answer = submit(b, message("two"));
        pass(11);

        assertThat(((Admitted.Stored) answer.resultNow()).status().position()).isOne();
        assertThat(history()).containsExactly("one", "two");
    }

    @Test
    void aDuplicateIsStillOneAtItsSecondTry() {
        start();
        send(a, "one");
        time.advance(Duration.ofMillis(1));
        nextCalls(Fate.ANSWER_LOST);

        CompletableFuture<Admitted> answer = submit(b, message("one"));
        pass(11);

        assertThat(answer.resultNow()).isInstanceOf(Admitted.Duplicate.class);
    }

    @Test
    void aMessageThatNoTryConfirmsIsRefusedAsInDoubt() {
        start();
        cluster.fates(() -> Fate.ANSWER_LOST);

        CompletableFuture<Admitted> answer = submit(b, message("one"));
        pass(45);

        Admitted.Refused refused = (Admitted.Refused) answer.resultNow();
        assertThat(refused.retryable()).isTrue();
        assertThat(refused.reason()).startsWith("The message may not have been stored.");
    }

    @Test
    void aLongTextAndItsFileReachTheAgent() throws IOException {
        start();
        String text = "long ".repeat(1000).strip();

        submit(
                b,
                Submission.to("s", text)
                        .attachments(List.of(
                                Attachment.of("a.txt", "text/plain", () -> new ByteArrayInputStream(new byte[] {'x'}))))
                        .build());

        TurnMessage got = onA.of(text).turn.messages().getFirst();
        try (InputStream content = got.attachments().getFirst().open()) {
            assertThat(content).hasContent("x");
        }
        assertThat(b.session("s").orElseThrow().open().getFirst().message().text())
                .isEqualTo(text);
    }

    @Test
    void commandsOfEveryShapeAreCarriedOut() {
        start(
                "{}",
                builder -> builder.command("ping", new dev.laneway.sdk.command.Command() {
                    @Override
                    public String help() {
                        return "Answers.";
                    }

                    @Override
                    public boolean isForAdmins() {
                        return false;
                    }

                    @Override
                    public String run(Caller caller, String arguments) {
                        return "pong";
                    }
                }));

        assertThat(b.ask("s", "/ping").join().text()).isEqualTo("pong");
        assertThat(b.ask("s", "/status").join().text()).startsWith("Idle.");
        assertThat(b.ask("s", "/queue collect debounce:2s cap:7").join().text()).contains("Saved");
        assertThat(b.settings("app", "s").cap().value()).isEqualTo(7);
    }

    @Test
    void aStopEndsAMessageThatWaitsForAFilterOnAnotherNode() {
        CountDownLatch passed = new CountDownLatch(1);
        start(
                "{ messages: { filters: ['slow'] } }",
                builder -> builder.filter("slow", message -> {
                    passed.await();
                    return FilterResult.pass(message);
                }));
        CompletableFuture<Admitted> waiting = submit(a, message("one"));

        send(b, "/stop");
        passed.countDown();
        pass(5);

        assertThat(waiting).isDone();
        assertThat(onA.runs()).isEmpty();
    }

    @Test
    void workIsSeenCancelledAndStopped() {
        start();
        send(a, "one");
        long two = send(a, "two");
        send(a, "three");

        assertThat(b.load()).isEqualTo(new Load(1, 1, 2));
        assertThat(b.busySessions("", 10))
                .singleElement()
                .matches(view -> view.run().isPresent());
        assertThat(b.sessions("", 10)).map(SessionView::key).containsExactly("s");
        assertThat(b.records().trace(two).orElseThrow().verdict()).contains("number 1 in the queue");
        assertThat(b.cancel(two, Requester.ADMIN)).isEqualTo(Cancellation.Verdict.CANCELLED);
        assertThat(b.stop("s", Requester.ADMIN).cancelled()).hasSize(2);
        assertThat(live(onA)).isEmpty();
    }

    @Test
    void aCronJobIsListedFiredAndCancelled() {
        start("{ cron: { jobs: [{ id: 'job', every: '1h', prompt: 'tick' }] } }");

        Task task = ((Cron.Firing.Started) b.cron().run("job")).task();

        assertThat(b.cron().run("job")).isInstanceOf(Cron.Firing.StillRunning.class);
        assertThat(b.cron().list()).singleElement().matches(job -> job.running().isPresent());
        assertThat(b.tasks().cancel(task.id())).isTrue();
        assertThat(live(onA)).isEmpty();
    }

    @Test
    void findingsAndOutagesAreShown() {
        start("{ diagnostics: { stuckSessionWarnMs: 4000 } }");
        send(a, "one");
        pass(6);
        assertThat(b.watchdog().findings()).map(Diagnosis::session).containsExactly("s");

        onA.of("one").notNow();
        assertThat(b.watchdog().outages()).map(Watchdog.Outage::runtime).containsExactly("app");
    }

    @Test
    void aBudgetHoldsAcrossNodes() {
        start("{ agents: { defaults: { budget: { messagesPerHour: 1 } } } }");
        submit(a, Submission.to("s", "one").sender(Sender.of("ann")).build());
        moveTo("b");

        Admitted second = submit(
                        b, Submission.to("t", "two").sender(Sender.of("ann")).build())
                .resultNow();

        assertThat(((Admitted.Stored) second).status().progress().why().code()).isEqualTo(Reason.Code.OVER_BUDGET);
    }

    @Test
    void whatBothNodesTurnedAwayIsCountedTogetherAndOutlastsAMove() {
        start();
        send(a, "one");
        submit(a, message("one"));
        submit(b, message("one"));
        pass(1);
        cluster.move(Units.ALL_RECORDS, "b");
        submit(a, message("one"));

        assertThat(a.records().turnedAway("app", "user")).singleElement().matches(line -> line.count() == 3);

        a.records().eraseSender("app", "user");
        cluster.move(Units.ALL_RECORDS, "a");
        assertThat(b.records().turnedAway("app", "user")).isEmpty();
    }

    @Test
    void anErasureReachesWhatAnAgentKeptOnEachMachine() {
        ForgetfulAgent first = new ForgetfulAgent(onA.runtime());
        ForgetfulAgent second = new ForgetfulAgent(onB.runtime());
        a = node("a", "{}", builder -> builder.runtime(first));
        b = node("b", "{}", builder -> builder.runtime(second));
        send(a, "one");
        moveTo("b");
        assertThat(first.kept).isNotEmpty();

        Records.Erased erased = a.records().erase("s");

        assertThat(erased.warnings()).isEmpty();
        assertThat(history()).isEmpty();
        assertThat(first.kept).isEmpty();
        assertThat(second.kept).isEmpty();
    }

    @Test
    void oldHistoryIsDeletedByANodeThatDoesNotHaveItsShard() {
        start("{ history: { retentionDays: 1 } }");
        cluster.move(Units.ALL_RECORDS, "b");
        send(a, "one");
        onA.of("one").answer();

        time.pause(Duration.ofDays(2));
        pass(1);

        assertThat(b.session("s")).isEmpty();
    }
}
