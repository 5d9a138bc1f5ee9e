package dev.laneway.testkit;

import static dev.laneway.testkit.Breaches.assertBreaks;

import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class RuntimeContractsTest {
    private static final String HANG = "hang";

    private final Semaphore testEnded = new Semaphore(0);

    @AfterEach
    void releaseDeafRuns() {
        testEnded.release(100);
    }

    @Nested
    class AnEchoPasses extends AgentRuntimeContract {
        @Override
        protected AgentRuntime createRuntime() {
            return turn -> RunResult.answer(turn.prompt());
        }
    }

    @Nested
    class ALoopThatPollsPasses extends SteerableRuntimeContract {
        @Override
        protected SteerableRuntime createRuntime() {
            return steering((turn, batch) -> {
                batch.confirm();
                turn.reply().append(TurnMessage.prompt(batch.messages()));
            });
        }

        @Override
        protected Optional<String> endlessPrompt() {
            return Optional.of(HANG);
        }
    }

    @Nested
    class ARuntimeThatStoresSteersForItsNextTurnPasses extends SteerableRuntimeContract {
        @Override
        protected SteerableRuntime createRuntime() {
            return (turn, inbox) -> {
                String answer = turn.state().get("unread").orElse("") + turn.prompt();
                for (SteeringBatch batch : inbox.poll().stream().toList()) {
                    turn.state().put("unread", TurnMessage.prompt(batch.messages()));
                    batch.confirm();
                }
                return RunResult.answer(answer);
            };
        }
    }

    @Test
    void returningNullBreaksRun1() {
        Suite suite = new Suite((turn, inbox) -> null);
        assertBreaks(Rule.RUN_1, suite::run1_endsWithAResultAndWritesNothingAfterwards, "returned null");
    }

    @Test
    void writingAfterTheEndBreaksRun1() {
        Suite suite = new Suite((turn, inbox) -> {
            Thread run = Thread.currentThread();
            Thread.startVirtualThread(new FutureTask<>(() -> {
                run.join();
                turn.reply().append("late");
                return null;
            }));
            return RunResult.done();
        });
        assertBreaks(Rule.RUN_1, suite::run1_endsWithAResultAndWritesNothingAfterwards, "reply().append");
    }

    @Test
    void oneRunAtATimeBreaksRun2() {
        for (boolean canHang : List.of(true, false)) {
            Semaphore only = new Semaphore(1);
            Suite suite = new Suite((turn, inbox) -> {
                only.acquire();
                try {
                    return echo(turn);
                } finally {
                    only.release();
                }
            });
            suite.impatient().canHang = canHang;
            assertBreaks(Rule.RUN_2, suite::run2_conversationsRunAtTheSameTimeAndShareNoText, "waited for another");
        }
    }

    @Test
    void oneHistoryForAllBreaksRun2() {
        List<String> history = new CopyOnWriteArrayList<>();
        Suite suite = new Suite((turn, inbox) -> {
            history.add(turn.prompt());
            turn.reply().append(history.toString());
            return echo(turn);
        });
        assertBreaks(Rule.RUN_2, suite::run2_conversationsRunAtTheSameTimeAndShareNoText, "conversation's text");
    }

    @Test
    void ignoringAnAbortBreaksRun3() {
        Suite suite = new Suite((turn, inbox) -> {
            turn.progress("deaf");
            testEnded.acquireUninterruptibly();
            return RunResult.done();
        });
        assertBreaks(Rule.RUN_3, suite.impatient()::run3_anAbortedRunEndsWithinTheGrace, "an aborted run still ran");
    }

    @Test
    void missingAnEarlyAbortBreaksRun3() {
        Suite suite = new Suite((turn, inbox) -> {
            boolean missed = Thread.interrupted();
            turn.progress("missed: " + missed);
            testEnded.acquire();
            return RunResult.done();
        });
        assertBreaks(Rule.RUN_3, suite.impatient()::run3_anAbortedRunEndsWithinTheGrace, "before it began");
    }

    @Test
    void leavingAToolCallUnpairedBreaksRun4() {
        Suite suite = new Suite((turn, inbox) -> {
            if (turn.state().get("call").isPresent()) {
                return RunResult.failed("a tool call has no result");
            }
            turn.state().put("call", "open");
            RunResult result = echo(turn);
            turn.state().remove("call");
            return result;
        });
        assertBreaks(Rule.RUN_4, suite::run4_theTurnAfterAnAbortWorks, "a tool call has no result");
    }

    @Test
    void closingAnActivityOnlyOnSuccessBreaksRun5() {
        Suite suite = new Suite((turn, inbox) -> {
            Activity call = turn.toolCall("search");
            RunResult result = echo(turn);
            call.close();
            return result;
        });
        assertBreaks(Rule.RUN_5, suite::run5_everyActivityIsClosed, "an aborted run left open");
    }

    @Test
    void failingASecondCloseBreaksRun6() {
        Suite suite = new Suite(new SteerableRuntime() {
            private final AtomicBoolean closed = new AtomicBoolean();

            @Override
            public RunResult run(Turn turn, SteeringInbox inbox) throws InterruptedException {
                return echo(turn);
            }

            @Override
            public void close() {
                if (closed.getAndSet(true)) {
                    throw new IllegalStateException("closed already");
                }
            }
        });
        assertBreaks(Rule.RUN_6, suite::run6_closeMayBeCalledTwiceAndBeforeAnyRun, "closed already");
    }

    @Test
    void failingDuringAnOutageBreaksRun7() {
        Suite suite = duringAnOutage(turn -> RunResult.failed("down"));
        assertBreaks(Rule.RUN_7, suite::run7_aTurnThatWasPutOffIsAnsweredLater, "was not put off");
    }

    @Test
    void apologisingAtEveryTryBreaksRun7() {
        Suite suite = duringAnOutage(turn -> {
            turn.reply().append("Sorry.");
            turn.reply().send();
            throw new NotNowException("down");
        });
        assertBreaks(Rule.RUN_7, suite::run7_aTurnThatWasPutOffIsAnsweredLater, "sent [Sorry.]");
    }

    @Test
    void failingAResumedTurnBreaksRun7() {
        Suite suite = new Suite((turn, inbox) -> turn.isResumed() ? RunResult.failed("no record") : echo(turn));
        assertBreaks(Rule.RUN_7, suite::run7_aTurnThatWasPutOffIsAnsweredLater, "no record");
    }

    @Test
    void ignoringTheInboxBreaksSteer1() {
        assertBreaks(Rule.STEER_1, new Suite((turn, inbox) -> echo(turn))::steer1_aWaitingBatchIsTaken, "never took");
    }

    @Test
    void passingOnPartOfABatchOrReversingItBreaksSteer2() {
        List<UnaryOperator<List<TurnMessage>>> faults = List.of(all -> List.of(all.getLast()), List::reversed);
        for (UnaryOperator<List<TurnMessage>> fault : faults) {
            Suite suite = new Suite(steering((turn, batch) -> {
                batch.confirm();
                turn.reply().append(TurnMessage.prompt(fault.apply(batch.messages())));
            }));
            assertBreaks(Rule.STEER_2, suite::steer2_aConfirmedBatchReachesTheAgentInOrder, "and the agent got");
        }
    }

    @Test
    void settlingTwiceBreaksSteer3() {
        Suite suite = new Suite(steering((turn, batch) -> {
            batch.confirm();
            batch.decline("the run is over");
        }));
        assertBreaks(Rule.STEER_3, suite::steer3_aUsedBatchIsConfirmedOnce, "settled already");
    }

    @Test
    void usingABatchWithoutConfirmingItBreaksSteer3() {
        Suite suite = new Suite(steering((turn, batch) -> turn.reply().append(TurnMessage.prompt(batch.messages()))));
        assertBreaks(Rule.STEER_3, suite::steer3_aUsedBatchIsConfirmedOnce, "did not confirm");
    }

    private static RunResult echo(Turn turn) throws InterruptedException {
        turn.progress("thinking");
        if (turn.prompt().equals(HANG)) {
            new CountDownLatch(1).await();
        }
        return RunResult.answer(turn.prompt());
    }

    private static Suite duringAnOutage(AgentRuntime whileDown) {
        Suite suite = new Suite((turn, inbox) -> whileDown.run(turn));
        suite.canBeDown = true;
        return suite;
    }

    private static SteerableRuntime steering(BatchHandler handler) {
        return (turn, inbox) -> {
            Optional<SteeringBatch> batch = inbox.poll();
            if (batch.isPresent()) {
                handler.handle(turn, batch.get());
            }
            return echo(turn);
        };
    }

    private interface BatchHandler {
        void handle(Turn turn, SteeringBatch batch) throws InterruptedException;
    }

    private static final class Suite extends SteerableRuntimeContract {
        private final SteerableRuntime runtime;
        private Duration patience = Monitor.PATIENCE;
        private boolean canHang = true;
        private boolean canBeDown;

        Suite(SteerableRuntime runtime) {
            this.runtime = runtime;
        }

        Suite impatient() {
            patience = Breaches.SHORT_PATIENCE;
            return this;
        }

        @Override
        protected SteerableRuntime createRuntime() {
            return runtime;
        }

        @Override
        protected Optional<String> endlessPrompt() {
            return canHang ? Optional.of(HANG) : Optional.empty();
        }

        @Override
        protected boolean setProviderDown(boolean isDown) {
            return canBeDown;
        }

        @Override
        protected Duration patience() {
            return patience;
        }

        @Override
        protected Duration quietPeriod() {
            return patience;
        }
    }
}
