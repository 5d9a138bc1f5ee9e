package dev.laneway.testkit;

import static dev.laneway.testkit.Breaches.assertBreaks;

import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.ForgettingRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** Proves the suite with runtimes that forget wrongly. */
class ForgettingRuntimeContractTest {
    @Test
    void deletingNothingBreaksForget1() {
        assertBreaks(Rule.FORGET_1, new Suite((kept, id) -> {}) {}, "still kept");
    }

    @Test
    void deletingEverythingBreaksForget1() {
        assertBreaks(Rule.FORGET_1, new Suite((kept, id) -> kept.clear()) {}, "another conversation");
    }

    @Test
    void failingOnWhatIsGoneBreaksForget2() {
        Suite suite = new Suite((kept, id) -> Contract.require(kept.remove(id), "no such file")) {};
        assertBreaks(Rule.FORGET_2, suite, "no such file");
    }

    abstract static class Suite extends AgentRuntimeContract implements ForgettingRuntimeContract {
        private final Set<String> kept = ConcurrentHashMap.newKeySet();
        private final BiConsumer<Set<String>, String> deletion;

        Suite(BiConsumer<Set<String>, String> deletion) {
            this.deletion = deletion;
        }

        @Override
        protected AgentRuntime createRuntime() {
            return new ForgettingRuntime() {
                @Override
                public RunResult run(Turn turn) {
                    kept.add(turn.conversationId());
                    turn.state().put("file", "written");
                    return RunResult.answer(turn.prompt());
                }

                @Override
                public Leftovers forget(String conversationId, Map<String, String> values) {
                    deletion.accept(kept, conversationId);
                    return Leftovers.NONE;
                }
            };
        }

        @Override
        public boolean isKept(FakeConversation conversation) {
            return kept.contains(conversation.id());
        }
    }
}
