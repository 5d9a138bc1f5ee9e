package dev.laneway.testkit;

import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/**
 * Tests a runtime against the rules of {@link AgentRuntime}. Extend it and implement {@link #createRuntime()}.
 *
 * <p>The suite learns what reached the agent from its answers, so script the agent to repeat every message that it is
 * given, or override {@link #heard}. If the agent can be made to hang, override {@link #endlessPrompt()} too.
 *
 * <p>If the runtime asks questions or sends files, have the same class implement {@link AskingRuntimeContract},
 * {@link FileSendingRuntimeContract} or {@link WorkspaceContract}. A runtime that keeps files of its own adds
 * {@link ForgettingRuntimeContract}.
 */
public abstract class AgentRuntimeContract extends Contract {
    /** A new runtime, whose agent repeats its input. Each test makes one and closes it. */
    protected abstract AgentRuntime createRuntime() throws Exception;

    /**
     * A prompt that keeps the agent busy until its run is aborted; a later prompt in that conversation must get its
     * usual answer. Without one, the suite holds a run at the moment when it reads its messages.
     */
    protected Optional<String> endlessPrompt() {
        return Optional.empty();
    }

    /**
     * Takes the agent's provider out of service, or brings it back, and returns true. If the runtime never says "not
     * now", leave this as it is: the suite then resumes a turn that was cut before it began.
     */
    protected boolean setProviderDown(boolean isDown) throws Exception {
        return false;
    }

    /** The text that reached the agent in a turn that has ended, in order. By default, what the turn answered. */
    protected String heard(FakeTurn turn) throws Exception {
        return String.join("\n\n", turn.sent());
    }

    @Test
    protected final void run1_endsWithAResultAndWritesNothingAfterwards() {
        verify(Rule.RUN_1, runs -> {
            FakeTurn turn = runs.answer(FakeTurn.of(uniqueWord()));
            turn.await(ended -> !ended.lateWrites().isEmpty(), quietPeriod());
            require(turn.lateWrites().isEmpty(), "after its end, the run called " + turn.lateWrites());
        });
    }

    @Test
    protected final void run2_conversationsRunAtTheSameTimeAndShareNoText() {
        verify(Rule.RUN_2, runs -> {
            FakeTurn busy = runs.startBusy();
            List<FakeTurn> turns = new ArrayList<>();
            for (int count = 0; count < 3; count++) {
                turns.add(runs.start(FakeTurn.of(uniqueWord())));
            }
            for (FakeTurn turn : turns) {
                require(turn.await(FakeTurn::hasEnded, patience()), "a turn waited for another conversation's run");
                turn.awaitAnswer();
            }
            require(!busy.hasEnded(), "the run of endlessPrompt() ended by itself");
            turns.add(runs.answer(FakeTurn.of(uniqueWord())));
            for (FakeTurn turn : turns) {
                requireHeard(turn);
                String answer = turn.awaitAnswer();
                require(
                        turns.stream()
                                .filter(other -> other != turn)
                                .map(Turn::prompt)
                                .noneMatch(answer::contains),
                        "an answer holds another conversation's text: " + answer);
            }
        });
    }

    @Test
    protected final void run3_anAbortedRunEndsWithinTheGrace() {
        verify(Rule.RUN_3, runs -> {
            runs.abort(runs.startBusy());

            FakeTurn early = FakeTurn.of(endlessPrompt().orElseGet(Contract::uniqueWord));
            early.abort();
            runs.requireEndWithinGrace(runs.start(early), "a run that was aborted before it began");
        });
    }

    @Test
    protected final void run4_theTurnAfterAnAbortWorks() {
        verify(Rule.RUN_4, runs -> {
            FakeTurn aborted = runs.startBusy();
            runs.abort(aborted);
            requireHeard(runs.answer(FakeTurn.builder(uniqueWord())
                    .conversation(aborted.conversation())
                    .build()));
        });
    }

    @Test
    protected final void run5_everyActivityIsClosed() {
        verify(Rule.RUN_5, runs -> {
            FakeTurn answered = runs.answer(FakeTurn.of(uniqueWord()));
            require(answered.openActivities().isEmpty(), "an answered run left open " + answered.openActivities());

            FakeTurn aborted = runs.startBusy();
            runs.abort(aborted);
            require(aborted.openActivities().isEmpty(), "an aborted run left open " + aborted.openActivities());
        });
    }

    @Test
    protected final void run6_closeMayBeCalledTwiceAndBeforeAnyRun() {
        verify(Rule.RUN_6, Runs::close);
        verify(Rule.RUN_6, runs -> {
            runs.answer(FakeTurn.of(uniqueWord()));
            runs.close();
        });
    }

    @Test
    protected final void run7_aTurnThatWasPutOffIsAnsweredLater() {
        verify(Rule.RUN_7, runs -> {
            FakeTurn turn = FakeTurn.of(uniqueWord());
            if (!setProviderDown(true)) {
                runs.answer(turn.resumption().build());
                return;
            }
            runs.putOff(turn);
            FakeTurn second = turn.resumption().build();
            runs.putOff(second);
            setProviderDown(false);
            requireHeard(runs.answer(second.resumption().build()), turn.prompt());
        });
    }

    /** Checks a rule on a new runtime, and closes that afterwards. */
    final void verify(Rule rule, Check check) {
        rule.verify(() -> {
            try (Runs runs = new Runs(createRuntime(), endlessPrompt(), patience())) {
                check.on(runs);
            }
        });
    }

    private void requireHeard(FakeTurn turn) throws Exception {
        requireHeard(turn, turn.prompt());
    }

    private void requireHeard(FakeTurn turn, String question) throws Exception {
        String heard = heard(turn);
        require(
                heard.contains(question),
                "the agent was to repeat \"" + question + "\", and it said \"" + heard + "\"");
    }

    @FunctionalInterface
    interface Check {
        void on(Runs runs) throws Exception;
    }
}
