package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.Answer;
import dev.laneway.core.Laneway;
import dev.laneway.core.RefusedException;
import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.background.Cron;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.MessageState;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EmbeddingTest extends Scenario {
    @Test
    void askGivesEachMessageTheOutcomeAndTextOfItsRun() {
        queue("cap: 1, drop: 'new'");
        CompletableFuture<Answer> first = laneway.ask("s", "a");
        CompletableFuture<Answer> steer = laneway.ask("s", "b");
        CompletableFuture<Answer> rejected = laneway.ask("s", "c");
        CompletableFuture<Answer> command = laneway.ask("s", "/status");
        run().absorb();
        run().answer();
        assertThat(Stream.of(first, steer, rejected)
                        .map(CompletableFuture::join)
                        .map(answer -> answer.outcome().id() + " " + answer.text()))
                .containsExactly("answered re: a", "answered re: a", "rejected ");
        assertThat(command.join().text()).startsWith("Running");
    }

    @Test
    void askingAgainUnderTheSameIdGivesTheStoredAnswerAndRunsNothing() {
        start();
        Submission submission = Submission.to("s", "a").id("7").build();
        CompletableFuture<Answer> cut = laneway.ask(submission);
        crash();
        assertThat(cut).isCompletedExceptionally();
        CompletableFuture<Answer> whileRunning = laneway.ask(submission);
        run().end(RunResult.answer("once"));
        assertThat(whileRunning.join().text()).isEqualTo("once");
        assertThat(laneway.ask(submission).join().text()).isEqualTo("once");
        assertThat(laneway.send(Submission.to("s", "other").id("7").build()))
                .isInstanceOfSatisfying(
                        Admitted.Duplicate.class,
                        duplicate -> assertThat(duplicate.sameInput()).isFalse());
    }

    @Test
    void startingForATaskLeavesEveryOtherMessageWaiting() {
        laneway = Laneway.builder()
                .config(
                        "{ cron: { jobs: [{ id: 'a', every: '1h', prompt: 'older' }, { id: 'b', every: '1h', prompt: 'job' }] } }")
                .virtualTime(time)
                .runtime(agent.runtime())
                .foregroundOnly()
                .open();
        laneway.send("s", "somebody's message");
        laneway.cron().run("a");
        laneway.startTasksFrom(
                ((Cron.Firing.Started) laneway.cron().run("b")).task().id());
        run().act(turn -> turn.subagents().spawn("child"));
        pass(Duration.ofMinutes(10));
        assertThat(turns()).containsExactly("job", "child");
        assertThat(laneway.history("s", 10)).hasSize(1);
    }

    @Test
    void aMessageThatIsBeingAdmittedAtTheStartDoesNotPassThoseThatWaited() {
        laneway = Laneway.builder()
                .config("{ agents: { defaults: { maxConcurrent: 1 } } }")
                .virtualTime(time)
                .runtime(agent.runtime())
                .store(store::open)
                .open();
        laneway.send("first", "old");
        Runnable release = store.hold("commit");
        var unused = laneway.submit(Submission.to("other", "/status").build());
        time.settle();
        CompletableFuture<Admitted> late =
                laneway.submit(Submission.to("second", "new").build());
        laneway.start();
        release.run();
        assertThat(late.join()).isInstanceOf(Admitted.Stored.class);
        drain();
        assertThat(turns()).containsExactly("old", "new");
    }

    @Test
    void aRefusalIsThrownWithItsCause() {
        start();
        assertThatThrownBy(() -> laneway.ask("s", " "))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("empty");
    }

    @Test
    void aListenerThatBlocksOrThrowsDelaysNobody() {
        start();
        Semaphore gate = new Semaphore(0);
        laneway.subscribe(event -> gate.acquireUninterruptibly());
        laneway.subscribe(event -> {
            throw new IllegalStateException();
        });
        send("a");
        run().answer();
        assertThat(replies()).containsExactly("re: a");
        gate.release(1000);
    }

    @Test
    void aMessageWhoseRuntimeIsAwayIsKeptAndItsSenderTold() {
        start();
        laneway.send(Submission.to("s", "a").runtime("later").build());
        assertThat(events(EngineEvent.Replied.class)).singleElement().asString().contains("is not installed");
        restart();
        assertThat(events(EngineEvent.Replied.class)).hasSize(2);
        pass(Duration.ofHours(1));
        with(builder -> builder.runtime("later", turn -> RunResult.answer("here")));
        restart();
        assertThat(state("a")).isEqualTo(MessageState.ANSWERED);
    }

    @Test
    void tenLinesAreEnoughInRealTime() {
        try (Laneway embedded = Laneway.builder()
                .runtime(turn -> RunResult.answer("You said: " + turn.prompt()))
                .start()) {
            assertThat(embedded.ask("demo", "hello").join().text()).isEqualTo("You said: hello");
        }
    }
}
