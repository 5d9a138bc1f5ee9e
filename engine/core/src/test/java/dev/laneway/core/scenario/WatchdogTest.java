package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.ANSWERED;
import static dev.laneway.core.message.MessageState.FAILED;
import static dev.laneway.core.message.MessageState.RUNNING;
import static dev.laneway.core.message.MessageState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.internal.lane.LaneScheduler;
import dev.laneway.core.store.Change;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.runtime.NotNowException;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatchdogTest extends Scenario {
    private volatile boolean loseTimers;
    private volatile boolean killRuns;

    @Inject
    private LaneScheduler scheduler;

    @Inject
    private Commits commits;

    @BeforeEach
    void allowFaults() {
        Timekeeper lossy = new Timekeeper() {
            @Override
            public long now() {
                return time.now();
            }

            @Override
            public long wallClock() {
                return time.wallClock();
            }

            @Override
            public Timer after(long delayMs, Runnable action) {
                return loseTimers ? Timer.NONE : time.after(delayMs, action);
            }
        };
        Threads mortal = new Threads() {
            @Override
            public Thread startVirtual(String name, Runnable work) {
                return time.startVirtual(name, killRuns && name.startsWith("Run ") ? () -> {} : work);
            }

            @Override
            public Thread startPlatform(String name, Runnable work) {
                return startVirtual(name, work);
            }
        };
        with(builder -> builder.override(binder -> {
            binder.bind(Timekeeper.class).toInstance(lossy);
            binder.bind(Threads.class).toInstance(mortal);
            binder.requestInjection(this);
        }));
    }

    /** Each finding as its class, its age in seconds and its recovery. */
    private List<String> findings() {
        return events(EngineEvent.Diagnosed.class).stream()
                .map(EngineEvent.Diagnosed::diagnosis)
                .map(found -> found.condition().id() + " " + found.ageMs() / 1000 + " "
                        + found.recovery().id())
                .toList();
    }

    @Test
    void aRunThatMakesProgressIsLongRunningWithDoublingGapsAndIsNeverTouched() {
        start();
        send("a");
        for (int minute = 0; minute < 40; minute++) {
            pass(60_000);
            run().act(turn -> turn.progress("still here"));
        }
        assertThat(findings())
                .containsExactlyElementsOf(Stream.of(120, 180, 300, 540, 1020, 1980)
                        .map(age -> "session.long_running " + age + " none")
                        .toList());
        assertThat(command("/status")).contains("session.long_running");
    }

    @Test
    void aSilentToolCallIsLongRunningUntilTheAbortThresholdAndNewInputIsNoProgress() {
        queue("mode: 'followup'");
        send("a");
        run().act(turn -> turn.toolCall("exec"));
        pass(340_000);
        send("b");
        assertThat(findings()).isNotEmpty().allMatch(finding -> finding.startsWith("session.long_running"));
        pass(20_000);
        assertThat(findings()).last().isEqualTo("session.stalled 360 aborted");
        assertThat(states("a", "b")).containsExactly(FAILED, RUNNING);
        assertThat(lastReply()).contains("stalled");
        assertThat(log.containing("session.stalled"))
                .containsExactly("WARN session.stalled session=" + SESSION
                        + " activity=\"tool call exec\" age=360s silent=360s queueDepth=1 recovery=aborted");
        assertThat(laneway.watchdog().recoveries()).hasSize(1);
    }

    @Test
    void retriedModelCallsAreNoProgress() {
        start();
        send("a");
        for (int i = 0; i < 12; i++) {
            run().act(turn -> turn.modelCall("m").close());
            pass(30_000);
        }
        assertThat(state("a")).isEqualTo(FAILED);
    }

    @Test
    void otherSilentWorkIsStalledFromTheWarningOnAndAbortedAtTheAbortThreshold() {
        start("{ diagnostics: { stuckSessionWarnMs: 4000, stuckSessionAbortMs: 6000 } }");
        send("a");
        pass(10_000);
        assertThat(findings())
                .containsExactly("session.stalled 4 none", "session.stalled 5 none", "session.stalled 6 aborted");
    }

    /** With no memory to spare, the session waits in the store. */
    @ParameterizedTest
    @ValueSource(longs = {1 << 30, 1})
    void aLostTimerIsRepaired(long memory) {
        limitMemory(memory);
        queue("mode: 'followup'");
        send("a", "b");
        loseTimers = true;
        run().answer();
        loseTimers = false;
        pass(120_000);
        assertThat(state("b")).isEqualTo(WAITING);
        pass(30_000);
        assertThat(findings()).containsExactly("session.stuck 149 released");
        assertThat(state("b")).isEqualTo(RUNNING);
    }

    @Test
    void aLostGraceTimerDoesNotLetADeafRunKeepItsLane() {
        agent.deaf = true;
        start();
        send("a");
        loseTimers = true;
        send("/stop", "b");
        loseTimers = false;
        pass(150_000);
        assertThat(state("b")).isEqualTo(RUNNING);
    }

    @Test
    void aRunWhoseThreadDiedFailsAndTheQueueIsDrained() {
        queue("mode: 'followup'");
        killRuns = true;
        send("a", "b");
        killRuns = false;
        pass(120_000);
        assertThat(findings()).containsExactly("session.stuck 120 released");
        assertThat(states("a", "b")).containsExactly(FAILED, RUNNING);
    }

    @Test
    void aRunThatAnswersWhileTheCheckIsOnItsWayIsNotTakenForDead() {
        start();
        send("a");
        run().act(turn -> turn.modelCall("slow"));
        pass(149_000);
        Runnable release = store.hold("commit");
        var unused = laneway.submit(Submission.to("other", "/status").build());
        pass(1000);
        run().answer();
        release.run();
        assertThat(state("a")).isEqualTo(ANSWERED);
    }

    @Test
    void aLaneHeldByNoRunIsReleased() {
        start();
        scheduler.request(List.of(LaneNames.ofSession(SESSION), LaneNames.MAIN), SESSION, null);
        send("a");
        pass(150_000);
        assertThat(findings()).containsExactly("session.stuck 120 released");
        assertThat(state("a")).isEqualTo(RUNNING);
    }

    @Test
    void aCallThatARunLeftOpenEndsWithThatRun() {
        start();
        send("a");
        run().act(turn -> turn.toolCall("forgotten"));
        run().answer();
        send("b");
        assertThat(laneway.session(SESSION).orElseThrow().run().orElseThrow().activity())
                .isEmpty();
    }

    @Test
    void waitingForALaneOrAQuietWindowIsNotSilence() {
        start(
                "{ agents: { defaults: { maxConcurrent: 1 } }, messages: { queue: { mode: 'followup', debounceMs: '1h' } } }");
        send("a", "b");
        run().answer();
        CompletableFuture<String> gate = new CompletableFuture<>();
        CompletableFuture<String> work = laneway.lanes().submit("main", gate::join);
        sendAs("other", "c");
        pass(Duration.ofMinutes(30));
        assertThat(findings()).isEmpty();
        gate.complete("done");
        assertThat(work.join()).isEqualTo("done");
    }

    @Test
    void aSubagentsProgressIsItsParentsAndSoIsItsWaitForALane() {
        start();
        CompletableFuture<String> gate = new CompletableFuture<>();
        CompletableFuture<String> work = laneway.lanes().submit("nested", gate::join);
        send("a");
        run().act(turn -> turn.subagents().nested("child"));
        pass(Duration.ofMinutes(10));
        gate.complete("done");
        work.join();
        for (int minute = 0; minute < 10; minute++) {
            pass(60_000);
            agent.of("child").act(turn -> turn.progress("step"));
        }
        assertThat(state("a")).isEqualTo(RUNNING);
        assertThat(findings()).isNotEmpty().allMatch(finding -> finding.startsWith("session.long_running"));
    }

    @Test
    void aDetachedSubagentThatWaitsForALaneDoesNotHideItsParentsSilence() {
        start();
        CompletableFuture<String> gate = new CompletableFuture<>();
        CompletableFuture<String> work = laneway.lanes().submit("nested", gate::join);
        send("a");
        run().act(turn -> turn.subagents().spawn("child"));
        agent.of("child").act(turn -> turn.subagents().nested("grandchild"));
        pass(Duration.ofMinutes(6));
        gate.complete("done");
        work.join();
        assertThat(state("a")).isEqualTo(FAILED);
    }

    @Test
    void aDetachedSubagentThatWaitsOutAnOutageDoesNotHideItsParentsSilence() {
        start();
        send("a");
        run().act(turn -> turn.subagents().spawn("child"));
        agent.of("child").act(turn -> {
            throw new NotNowException("overloaded", Duration.ofMinutes(10));
        });
        pass(Duration.ofMinutes(6));
        assertThat(state("a")).isEqualTo(FAILED);
    }

    @Test
    void aPauseOfTheProcessIsNotAStallButSilenceAfterItIs() {
        start();
        send("a");
        time.pause(Duration.ofHours(8));
        pass(60_000);
        assertThat(findings()).isEmpty();
        pass(300_000);
        assertThat(state("a")).isEqualTo(FAILED);
    }

    @Test
    void theCheckCanBeTurnedOff() {
        start("{ diagnostics: { enabled: false } }");
        send("a");
        pass(Duration.ofHours(1));
        assertThat(findings()).isEmpty();
    }

    @Test
    void anErrorInAnEffectTakesNothingBackThatWasStored() {
        start();
        AtomicInteger runs = new AtomicInteger();
        var unused = commits.post(transaction -> {
            runs.incrementAndGet();
            transaction.write(new Change.PutValue("s", "k", "v"));
            transaction.afterCommit(() -> {
                throw new OutOfMemoryError();
            });
        });
        pass(5000);
        assertThat(runs).hasValue(1);
        assertThat(laneway.storeTrouble()).isEmpty();
    }
}
