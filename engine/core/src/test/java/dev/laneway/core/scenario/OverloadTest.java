package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.ANSWERED;
import static dev.laneway.core.message.MessageState.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.runtime.RunResult;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Somebody who sends, computes or lags too much keeps nobody else waiting. */
class OverloadTest extends Scenario {
    @Test
    void oneSendersTextCannotFillTheBacklog() {
        limitBacklog(1000, 5000, 0);
        queue("mode: 'followup'");
        send("/queue cap:100");
        IntStream.range(0, 60).forEach(index -> send("%0100d".formatted(index)));
        assertThat(receive(direct("other", "hello"))).isInstanceOf(Admission.Accepted.class);
        assertThat(state("hello")).isEqualTo(RUNNING);
    }

    @Test
    void writingAFileDelaysNoOtherSession() {
        start();
        Runnable release = store.hold("writeFile");
        Attachment photo = Attachment.of("p.png", "image/png", new byte[] {1, 2});
        time.startVirtual(
                "upload",
                () -> laneway.send(Submission.to("slow", "photo")
                        .attachments(List.of(photo))
                        .build()));
        time.settle();
        var unused = laneway.submit(Submission.to("quick", "text").build());
        assertThat(turns()).containsExactly("text");
        release.run();
        assertThat(turns()).containsExactly("text", "photo");
    }

    @Test
    void submissionsThatPileUpBehindASlowStoreAreRefusedAndARunsEndStillGetsIn() {
        start();
        send("a");
        Runnable release = store.hold("commit");
        String large = "x".repeat(1 << 20);
        List<CompletableFuture<Admitted>> answers = IntStream.range(0, 40)
                .mapToObj(index ->
                        laneway.submit(Submission.to("s" + index, large).build()))
                .toList();
        run().answer();
        assertThat(answers.getLast().getNow(null))
                .isInstanceOfSatisfying(
                        Admitted.Refused.class,
                        refused -> assertThat(refused.retryable()).isTrue());
        release.run();
        assertThat(state("a")).isEqualTo(ANSWERED);
        assertThat(answers.getFirst().join()).isInstanceOf(Admitted.Stored.class);
        assertThat(laneway.send("later", large)).isInstanceOf(Admitted.Stored.class);
    }

    @Test
    void commandsAreAnsweredWhileAsManyRunsComputeAsThereAreCarriers() throws Exception {
        int carriers = Integer.getInteger(
                "jdk.virtualThreadScheduler.parallelism", Runtime.getRuntime().availableProcessors());
        CountDownLatch computing = new CountDownLatch(carriers);
        AtomicBoolean done = new AtomicBoolean();
        laneway = Laneway.builder()
                .config("{ agents: { defaults: { maxConcurrent: " + carriers + " } } }")
                .runtime(turn -> {
                    computing.countDown();
                    while (!done.get()) {
                        Thread.onSpinWait();
                    }
                    return RunResult.done();
                })
                .start();
        try {
            IntStream.range(0, carriers).forEach(index -> laneway.send("s" + index, "compute"));
            computing.await();
            assertThat(laneway.ask("s0", "/stop").get(30, TimeUnit.SECONDS).text())
                    .startsWith("Stopped");
        } finally {
            done.set(true);
        }
    }

    @Test
    void aListenerThatFallsTooFarBehindIsToldAndCanSubscribeAgain() {
        laneway = Laneway.builder()
                .virtualTime(time)
                .foregroundOnly()
                .runtime(turn -> {
                    int steps = Integer.parseInt(turn.prompt());
                    IntStream.range(0, steps).forEach(step -> turn.progress("a step"));
                    return RunResult.answer("done");
                })
                .start();
        CountDownLatch gate = new CountDownLatch(1);
        AtomicReference<EngineEvent> last = new AtomicReference<>();
        laneway.subscribe(event -> {
            Uninterruptibles.awaitUninterruptibly(gate);
            last.set(event);
        });
        assertThat(laneway.ask("s", "2000100").join().text()).isEqualTo("done");
        gate.countDown();
        time.settle();
        assertThat(last.get()).isInstanceOf(EngineEvent.FellBehind.class);
        laneway.subscribe(last::set);
        laneway.send("s", "0");
        time.settle();
        assertThat(last.get()).isInstanceOf(EngineEvent.SessionIdle.class);
    }
}
