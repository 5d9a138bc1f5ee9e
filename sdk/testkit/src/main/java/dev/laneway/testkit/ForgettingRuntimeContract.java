package dev.laneway.testkit;

import static dev.laneway.testkit.Contract.require;

import dev.laneway.sdk.runtime.ForgettingRuntime;
import org.junit.jupiter.api.Test;

/** Adds the rules of {@link ForgettingRuntime} to an {@link AgentRuntimeContract}. */
public interface ForgettingRuntimeContract {
    /** Whether the agent still has anything of this conversation, outside the conversation's own state. */
    boolean isKept(FakeConversation conversation) throws Exception;

    @Test
    default void forget1_oneConversationIsDeletedAndNoOther() {
        suite().verify(Rule.FORGET_1, runs -> {
            FakeConversation ended = converse(runs);
            FakeConversation other = converse(runs);
            boolean hasWarned = !runs.forget(ended).warnings().isEmpty();
            require(hasWarned || !isKept(ended), "the conversation is still kept, and there was no warning");
            require(isKept(other), "another conversation was deleted");
        });
    }

    @Test
    default void forget2_whatIsAlreadyGoneIsNoFailure() {
        suite().verify(Rule.FORGET_2, runs -> {
            FakeConversation ended = converse(runs);
            runs.forget(ended);
            runs.forget(ended);
        });
    }

    private AgentRuntimeContract suite() {
        return Contract.suiteOf(this, AgentRuntimeContract.class);
    }

    private FakeConversation converse(Runs runs) throws Exception {
        FakeConversation conversation =
                runs.answer(FakeTurn.of(Contract.uniqueWord())).conversation();
        require(isKept(conversation), "isKept is false after an answered turn");
        require(!conversation.values().isEmpty(), "the turn stored no value, so forget would never be called");
        return conversation;
    }
}
