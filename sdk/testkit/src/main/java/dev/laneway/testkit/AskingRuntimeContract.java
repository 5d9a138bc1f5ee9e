package dev.laneway.testkit;

import static dev.laneway.testkit.Contract.require;

import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.Turn;
import org.junit.jupiter.api.Test;

/** Adds the rules of {@link Turn#ask} to an {@link AgentRuntimeContract}. */
public interface AskingRuntimeContract {
    /** A turn in which the agent wants to do one thing that needs approval, and then answers. */
    FakeTurn.Builder turnThatAsks() throws Exception;

    /** Whether that thing has been done in this test. */
    boolean hasActed() throws Exception;

    @Test
    default void ask1_whatNeedsApprovalIsDoneOnceItIsApproved() {
        suite().verify(Rule.ASK_1, runs -> {
            FakeTurn turn = runs.startAsking(turnThatAsks().build());
            requireNoAction("before the question was answered");
            runs.decideAll(turn, TurnQuestions::consent);
            turn.awaitAnswer();
            require(hasActed(), "it was approved and not done");
        });
    }

    @Test
    default void ask2_whatIsDeniedIsNotDone() {
        suite().verify(Rule.ASK_2, runs -> {
            FakeTurn turn = runs.startAsking(turnThatAsks().build());
            runs.decideAll(turn, AskingRuntimeContract::deny);
            requireNoAction("after it was denied");
            turn.awaitResult();
        });
    }

    @Test
    default void ask3_aMissingAnswerIsNoApproval() {
        suite().verify(Rule.ASK_3, runs -> {
            FakeTurn turn = runs.startAsking(turnThatAsks().build());
            runs.abort(turn);
            requireNoAction("after an abort");
            runs.decideAll(runs.start(turn.resumption().build()), AskingRuntimeContract::deny);
            requireNoAction("by the resumed turn");
        });
    }

    private AgentRuntimeContract suite() {
        return Contract.suiteOf(this, AgentRuntimeContract.class);
    }

    private void requireNoAction(String when) throws Exception {
        require(!Contract.becomes(suite().quietPeriod(), this::hasActed), "it was done " + when);
    }

    private static Decision deny(Question question) {
        return new Decision.Denied("The user said no");
    }
}
