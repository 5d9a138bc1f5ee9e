package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.errand;
import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.ScriptedModel.Script;
import dev.laneway.plugins.llm.fake.ToolCall;
import dev.laneway.testkit.FakeTurn;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stream that is broken, malformed or endless costs one turn at most. */
class BadStreamTest extends EveryDialect {
    private static final String FILLER = "and on ".repeat(10_000);

    /** Far more than any model writes, so a client that is still reading by then would read for ever. */
    private static final int ENDLESS = (256 << 20) / FILLER.length();

    @Test
    void anErrorAfterHalfAnAnswerIsRetried() throws Exception {
        rig.script(exchange -> exchange.stream("Half an").failInStream("Overloaded"), says("Whole."));

        assertThat(rig.ask("hello")).isEqualTo("Whole.");
    }

    @Test
    void anErrorThatPersistsIsAVisibleFailureAndItsCallDoesNotRun() throws Exception {
        FakeTurn turn = failing(
                exchange -> exchange.stream("Half an").beginCall(errand("a")).failInStream("Overloaded"));

        assertThat(Rig.outageOf(turn)).contains("Overloaded");
        assertThat(turn.activities()).noneMatch(call -> call.kind() == FakeTurn.Call.Kind.TOOL);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"cut\": \"in the mid", "<html>Bad gateway</html>", "[1, 2]"})
    void anUnreadableEventIsNotSkippedAsIfTheAnswerWereWhole(String event) throws Exception {
        String framed = protocol == Protocol.OLLAMA ? event + "\n" : "data: " + event + "\n\n";

        failing(exchange -> exchange.stream("Do ").raw(framed).answer("delete it."));
    }

    @Test
    void endlessTextEndsTheTurn() throws Exception {
        endless(exchange -> {}, exchange -> exchange.stream(FILLER));
    }

    @Test
    void endlessReasoningEndsTheTurn() throws Exception {
        endless(exchange -> {}, exchange -> exchange.thinkOn(FILLER));
    }

    @Test
    void endlessReasoningInATagEndsTheTurn() throws Exception {
        endless(exchange -> exchange.stream("<think>"), exchange -> exchange.stream(FILLER));
    }

    @Test
    void oneEndlessLineEndsTheTurn() throws Exception {
        endless(
                exchange -> exchange.raw(protocol == Protocol.OLLAMA ? "{\"a\":\"" : "data: {\"a\":\""),
                exchange -> exchange.raw(FILLER));
    }

    /** Ollama sends a call whole, so there the calls themselves do not end. */
    @Test
    void endlessArgumentsEndTheTurn() throws Exception {
        endless(exchange -> exchange.beginCall(ToolCall.of("subagent", "{\"task\":\"")), exchange -> {
            if (protocol == Protocol.OLLAMA) {
                exchange.beginCall(errand(FILLER));
            } else {
                exchange.streamArguments(FILLER);
            }
        });
    }

    private void endless(Consumer<Exchange> opening, Consumer<Exchange> more) throws Exception {
        AtomicBoolean readToTheEnd = new AtomicBoolean();
        FakeTurn turn = rig.script(exchange -> {
                    opening.accept(exchange);
                    for (int i = 0; i < ENDLESS && exchange.isConnected(); i++) {
                        more.accept(exchange);
                    }
                    readToTheEnd.set(exchange.isConnected());
                    exchange.dropConnection();
                })
                .set("maxRetries", 0)
                .start("hello");

        String notice = Rig.whatTheSenderGets(turn);

        assertThat(readToTheEnd).isFalse();
        assertThat(notice.substring(Math.max(0, notice.length() - 400))).containsAnyOf("cut off", "too long");
        assertThat(rig.script(says("Fine.")).ask("next")).isEqualTo("Fine.");
    }

    /** Runs a turn that must fail and leave nothing behind, and then one that must work. */
    private FakeTurn failing(Script script) throws Exception {
        FakeTurn turn = rig.set("maxRetries", 0).script(script).start("hello");

        assertThat(Rig.outageOf(turn)).contains("model server");
        assertThat(turn.draft()).isEmpty();
        assertThat(turn.sent()).isEmpty();
        assertThat(rig.script(says("Fine.")).ask("next")).isEqualTo("Fine.");
        return turn;
    }
}
