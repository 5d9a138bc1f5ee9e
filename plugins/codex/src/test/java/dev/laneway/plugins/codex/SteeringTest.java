package dev.laneway.plugins.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.codex.FakeCodex.LiveTurn;
import dev.laneway.plugins.fixture.FakeProgram.Message;
import dev.laneway.sdk.runtime.TurnMessage;
import dev.laneway.testkit.FakeTurn;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SteeringTest extends WithFakeCodex {
    @Test
    void aBatchIsOneSteerAndIsConfirmedOnlyByItsEcho() throws Exception {
        FakeTurn turn = run("manual");
        LiveTurn live = codex.awaitTurn(1);
        List<TurnMessage> batch = turn.inbox().offer("one", "two", "three");
        Message steer = codex.awaitMessage("turn/steer", 1);
        assertThat(FakeCodex.texts(steer)).containsExactly("one", "two", "three");
        assertThat(turn.conversation().committedValues()).containsValue(steer.parameter("clientUserMessageId"));

        live.say("finished");
        live.preview("abandoned");
        turn.awaitUntil("the preview", running -> running.draft().equals("finished\n\nabandoned"));
        assertThat(turn.inbox().confirmed()).isEmpty();

        live.echo(steer);
        live.say("steered");
        live.end("completed");
        assertThat(turn.awaitAnswer()).isEqualTo("finished\n\nsteered");
        assertThat(turn.inbox().confirmed()).isEqualTo(batch);
        assertThat(codex.received("turn/steer")).hasSize(1);
    }

    @Test
    void aSteerThatIsAcceptedButNeverEchoedIsGivenBack() throws Exception {
        FakeTurn turn = run("manual");
        List<TurnMessage> batch = turn.inbox().offer("late");
        codex.awaitMessage("turn/steer", 1);
        codex.awaitTurn(1).say("finished");
        codex.awaitTurn(1).end("completed");
        turn.awaitAnswer();
        assertThat(turn.inbox().declined())
                .singleElement()
                .extracting(declined -> declined.messages())
                .isEqualTo(batch);
        assertThat(followUp(turn, batch).awaitAnswer()).isEqualTo("late");
        assertThat(codex.received("thread/items/list")).isEmpty();
    }

    @Test
    void aRefusedSteerIsGivenBackAndTheTurnGoesOn() throws Exception {
        codex.on("turn/steer", request -> request.refuse(-32600, "cannot steer a compact turn"));
        FakeTurn turn = run("manual");
        turn.inbox().offer("refused");
        turn.awaitUntil("the refusal", running -> !running.inbox().declined().isEmpty());
        codex.awaitTurn(1).say("done");
        codex.awaitTurn(1).end("completed");
        assertThat(turn.awaitAnswer()).isEqualTo("done");
        assertThat(turn.inbox().misuses()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void afterTheChildDiesTheHistoryDecidesWhetherASteerIsSentAgain(boolean wasRecorded) throws Exception {
        FakeTurn turn = run("manual");
        List<TurnMessage> batch = turn.inbox().offer("in doubt");
        Message steer = codex.awaitMessage("turn/steer", 1);
        if (wasRecorded) {
            codex.awaitTurn(1).store(steer);
        }
        steer.exit();
        failureOf(turn);
        assertThat(turn.inbox().confirmed()).isEmpty();

        next(turn, "another turn comes first").awaitAnswer();
        assertThat(followUp(turn, batch).awaitAnswer())
                .startsWith(wasRecorded ? "The turn for the latest" : "in doubt");
    }

    @Test
    void aResumedTurnSendsOnlyWhatTheThreadLacks() throws Exception {
        FakeTurn turn = run("manual");
        LiveTurn live = codex.awaitTurn(1);
        turn.inbox().offer("confirmed");
        live.echo(codex.awaitMessage("turn/steer", 1));
        List<TurnMessage> unconfirmed = turn.inbox().offer("recorded");
        live.store(codex.awaitMessage("turn/steer", 2));
        turn.crash();
        turn.awaitEnd();
        restart(UnaryOperator.identity());

        codex.once("turn/start", codex::begin);
        FakeTurn resumed = turn.resumption().build();
        resumed.inbox().offer(unconfirmed);
        resumed.inbox().offer("new");
        resumed.start(runtime);
        Message steer = codex.awaitMessage("turn/steer", 3);
        assertThat(FakeCodex.texts(codex.awaitTurn(2).opening))
                .containsExactly(resumed.messages().getLast().text());
        assertThat(FakeCodex.texts(steer)).containsExactly("new");
        codex.awaitTurn(2).echo(steer);
        resumed.awaitUntil(
                "both messages", running -> running.inbox().confirmed().size() == 2);
    }

    @Test
    void theStateDoesNotGrowWithTheConversation() throws Exception {
        FakeTurn turn = run("first");
        turn.awaitAnswer();
        int size = turn.conversation().values().size();
        FakeTurn steered = next(turn, "await steer");
        steered.inbox().offer("one", "two");
        steered.awaitAnswer();
        next(turn, "last").awaitAnswer();
        assertThat(turn.conversation().values()).hasSize(size);
    }

    private FakeTurn followUp(FakeTurn previous, List<TurnMessage> messages) {
        FakeTurn.Builder builder = FakeTurn.builder().conversation(previous.conversation());
        messages.forEach(builder::message);
        return builder.build().start(runtime);
    }
}
