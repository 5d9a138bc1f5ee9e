package dev.laneway.plugins.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.codex.FakeCodex.LiveTurn;
import dev.laneway.testkit.FakeTurn;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The orders of events that the real Codex cannot be made to show. */
class DynamicToolsTest extends WithFakeCodex {
    @Test
    void aFileCanBeTheWholeAnswerAndTakesNoUnfinishedTextWithIt() throws Exception {
        FakeTurn turn = run("manual");
        LiveTurn live = codex.awaitTurn(1);
        live.preview("Half a sen");

        assertThat(sendFile(live, Map.of(), 1).path("success").asBoolean()).isTrue();
        live.end("completed");

        assertThat(turn.awaitAnswer()).isEmpty();
        assertThat(turn.files()).hasSize(1);
    }

    @Test
    void textAfterAFileIsWithdrawnWithoutBringingBackWhatWasSent() throws Exception {
        FakeTurn turn = run("manual");
        LiveTurn live = codex.awaitTurn(1);
        live.say("Here.");

        sendFile(live, Map.of(), 1);
        live.preview("Abandoned");
        live.say("Done.");
        live.end("completed");

        turn.awaitAnswer();
        assertThat(turn.sent()).containsExactly("Here.", "Done.");
    }

    @Test
    void aCallOfAnotherTurnOrThreadIsAnsweredAndNotMade() throws Exception {
        FakeTurn turn = run("manual");
        LiveTurn live = codex.awaitTurn(1);

        assertThat(sendFile(live, Map.of("turnId", "earlier"), 1).toString()).contains("its turn is over");
        assertThat(sendFile(live, Map.of("threadId", "idle"), 2).toString()).contains("its turn is over");

        assertThat(turn.files()).isEmpty();
    }

    @Test
    void aCallThatComesWhileTheTurnIsStoppingIsNotMade() throws Exception {
        codex.on("turn/interrupt", request -> request.answer(Map.of()));
        FakeTurn turn = run("manual");
        LiveTurn live = codex.awaitTurn(1);
        turn.abort();
        codex.awaitMessage("turn/interrupt", 1);

        assertThat(sendFile(live, Map.of(), 1).toString()).contains("its turn is over");

        live.end("interrupted");
        turn.awaitEnd();
    }

    private JsonNode sendFile(LiveTurn live, Map<String, String> address, int number) throws Exception {
        Files.writeString(state.resolve("workspace/a.txt"), "a");
        live.callTool(number, "send_file", Map.of("file", "a.txt"), address);
        return codex.awaitMessage("", number).json().path("result");
    }
}
