package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.message.MessageState;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.runtime.RunResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which answers post nothing, and when a person is told of that. */
class SilenceTest extends Scenario {
    private static final String ALERT = "The nightly backup failed at 03:00, because the disk of db-1 is 98% full. "
            + "Free some space before tonight's run, or it will fail again.";

    private void beat(String streaming) {
        start("{ channels: { chat: { streaming: '" + streaming + "' } },"
                + " agents: { defaults: { heartbeat: { every: '1m', deliverTo: 'chat:user' } } } }");
        pass(60_000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HEARTBEAT_OK",
                "All quiet. HEARTBEAT_OK",
                "All quiet. HEARTBEAT_OK\n\n(Answered by b, because a is not available.)",
                "All quiet. **HEARTBEAT_OK**.",
                "**All quiet.** `HEARTBEAT_OK`",
                "Nothing needs attention: \"HEARTBEAT_OK\"",
                "Nothing to report, HEARTBEAT_OK!",
                "All fine ✅ HEARTBEAT_OK",
                "All quiet (HEARTBEAT_OK)",
                "I checked the disk and the calendar\n\n```text\nHEARTBEAT_OK\n```\n",
                "```text\nHEARTBEAT_OK\n```",
                "HEARTBEAT_OK - nothing to report",
                "HEARTBEAT_OK. Nothing needs attention.",
                "HEARTBEAT_OK All quiet",
                "HEARTBEAT_OK (nothing new)",
                "✅ __HEARTBEAT_OK__\r\nall quiet",
                "HEARTBEAT\\_OK",
                "Heartbeat_OK",
                "一切正常。HEARTBEAT_OK",
                "Всё спокойно — HEARTBEAT_OK",
                "\u200B"
            })
    void aHeartbeatsAllClearPostsNothing(String answer) {
        beat("off");
        run().end(RunResult.answer(answer));
        assertThat(replies()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "The log says HEARTBEAT_OK although the disk is full.",
                "The disk is full. HEARTBEAT_OK would be wrong.",
                "The disk is full, so I cannot say HEARTBEAT_OK.",
                "The disk is full, so this is not **HEARTBEAT_OK**",
                "The monitor no longer prints \"HEARTBEAT_OK\".",
                "`HEARTBEAT_OK` is missing from the monitor's log!",
                "HEARTBEAT_OK? No: the disk is full.",
                "HEARTBEAT_OK, but the disk is 95% full.",
                "HEARTBEAT_OK's sender is down.",
                "NOT_HEARTBEAT_OK",
                "HEARTBEAT_OK_FAILED",
                "Диск заполнен, поэтому не HEARTBEAT_OK",
                "磁盘已满，不能回复HEARTBEAT_OK",
                ALERT + " HEARTBEAT_OK",
                "HEARTBEAT_OK\n\n" + ALERT
            })
    void anAlertIsPostedAsItIsEvenWithTheToken(String answer) {
        beat("off");
        run().end(RunResult.answer(answer));
        assertThat(replies()).containsExactly(answer);
    }

    @ParameterizedTest
    @ValueSource(strings = {"partial", "block"})
    void nothingOfAHeartbeatIsStreamed(String streaming) {
        beat(streaming);
        run().act(turn -> turn.reply().append("All quiet.\n\nHEART"));
        pass(10_000);
        run().end(RunResult.answer("BEAT_OK"));
        assertThat(replies()).isEmpty();
    }

    @Test
    void aHeartbeatThatIsCutLeavesNoHalfAnswerInTheHistory() {
        beat("off");
        run().act(turn -> turn.reply().append("All quiet. HEART"));
        run().end(RunResult.failed("the connection broke"));
        assertThat(store.commits.stream().flatMap(List::stream)).noneMatch(Change.AddReply.class::isInstance);
    }

    @Test
    void theTokenMeansNothingInAnAnswerToAPerson() {
        start();
        send("What do you say when all is well?");
        run().end(RunResult.answer("HEARTBEAT_OK"));
        assertThat(replies()).containsExactly("HEARTBEAT_OK");
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", "\n\n", "\u00A0", "\u200B\u2060\uFEFF", "\u3164", "\u2800\n", "\uFE0F", "\0"})
    void aPersonIsToldOfAnAnswerThatNobodyCouldSee(String answer) {
        start("{ channels: { chat: { streaming: 'partial' } } }");
        send("a");
        run().act(turn -> turn.reply().append(answer));
        pass(10_000);
        run().act(turn -> turn.reply().send());
        run().end(RunResult.done());
        assertThat(replies()).containsExactly("The agent's answer was empty.");
        assertThat(state("a")).isEqualTo(MessageState.ANSWERED);
    }

    @Test
    void aBlankEndAfterARealMessageNeedsNoNotice() {
        start();
        send("a");
        run().act(turn -> turn.reply().append("Done."));
        run().act(turn -> turn.reply().send());
        run().end(RunResult.answer("\u200B"));
        assertThat(replies()).containsExactly("Done.");
    }

    @Test
    void aRuntimeThatWritesNothingAtAllStaysSilent() {
        start();
        send("a");
        run().end(RunResult.done());
        assertThat(replies()).isEmpty();
        assertThat(state("a")).isEqualTo(MessageState.ANSWERED);
    }
}
