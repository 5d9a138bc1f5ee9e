package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.testkit.FakeConversation;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.PluginConfigs;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A runtime remembers a history between turns, and the stored log still decides what the model is sent. */
class RememberedHistoryTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @BeforeEach
    void beginTheConversation() throws Exception {
        rig.script(says("Noted."));
        rig.ask("first");
    }

    @Test
    void theLogIsNotReadBeyondTheLastTurnsMessage() throws Exception {
        rig.ask("second");
        FakeConversation withoutTheFirstTurn = new FakeConversation(rig.conversation.id());
        rig.conversation.log().subList(2, 4).forEach(withoutTheFirstTurn::append);

        askIn(withoutTheFirstTurn, "third");

        assertThat(lastRequest()).containsSubsequence("first", "second", "third");
    }

    @Test
    void aTurnThatWasNeverStoredIsForgotten() throws Exception {
        FakeConversation stored = new FakeConversation(rig.conversation.id());
        rig.conversation.log().forEach(stored::append);
        rig.ask("lost");

        askIn(stored, "third");

        assertThat(lastRequest()).containsSubsequence("first", "third").doesNotContain("lost");
    }

    @Test
    void anErasedConversationStaysErased() throws Exception {
        askIn(new FakeConversation(rig.conversation.id()), "anew");

        assertThat(lastRequest()).contains("anew").doesNotContain("first");
    }

    @Test
    void aTurnOnAnotherNodeIsRead() throws Exception {
        try (LlmRuntime other = new LlmRuntime(
                PluginConfigs.of("runtimes.llm", Map.of("model", "scripted", "baseUrl", rig.model.baseUrl())))) {
            rig.turn("elsewhere").build().start(other).awaitAnswer();
        }

        rig.ask("third");

        assertThat(lastRequest()).containsSubsequence("first", "elsewhere", "third");
    }

    private void askIn(FakeConversation conversation, String text) throws Exception {
        rig.start(FakeTurn.builder(text).conversation(conversation)).awaitAnswer();
    }

    private String lastRequest() {
        return String.join("\n", rig.lastRequest().transcript());
    }
}
