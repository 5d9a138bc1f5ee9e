package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamingTest extends Scenario {
    private void streaming(String mode) {
        start("{ channels: { chat: { streaming: '" + mode + "' } } }");
        send("a");
    }

    private void write(String text) {
        run().act(turn -> turn.reply().append(text));
    }

    @Test
    void offSendsTheReplyWholeAndSteeringStillWorks() {
        streaming("off");
        write("One.");
        send("s");
        run().absorb();
        write("Two.\n\n");
        pass(5000);
        assertThat(replies()).isEmpty();
        run().end(RunResult.answer("Three."));
        assertThat(replies()).containsExactly("One.\n\nTwo.\n\nThree.");
    }

    @Test
    void partialEditsOnePreviewWithinTheRateLimitAndTheReplyReplacesIt() {
        streaming("partial");
        write("a");
        write("b");
        write("c");
        assertThat(replies()).containsExactly("a");
        pass(1000);
        run().end(RunResult.answer("d"));
        assertThat(channel.edits).containsExactly("abc", "abcd");
        assertThat(replies()).containsExactly("abcd");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void afterTheProcessWasPausedOnlyTheNewestPreviewIsSent(boolean editWasDue) {
        streaming("partial");
        write("a");
        write(editWasDue ? "b" : "");
        time.pause(Duration.ofSeconds(20));
        // What the model wrote meanwhile is read in a burst.
        write(editWasDue ? "" : "b");
        write("c");
        write("d");
        pass(2000);

        assertThat(channel.edits).containsExactly("abcd");
    }

    @Test
    void partialClosesItsPreviewWhenASteerIsConsumed() {
        streaming("partial");
        write("be");
        write("fore");
        send("s");
        run().absorb();
        write("after");
        pass(1000);
        assertThat(replies()).containsExactly("before", "after");
        run().end(RunResult.done());
        assertThat(replies()).containsExactly("before", "after");
    }

    @Test
    void aReplyThatOutgrowsItsPreviewLosesNothing() {
        streaming("partial");
        write("word ".repeat(100));
        run().end(RunResult.done());
        assertThat(String.join(" ", replies())).isEqualTo("word ".repeat(100).strip());
    }

    @Test
    void aWithdrawnDraftIsReplacedInTheSamePreview() {
        streaming("partial");
        write("wrong");
        run().act(turn -> turn.reply().replace(""));
        run().end(RunResult.answer("right"));
        assertThat(replies()).containsExactly("right");
    }

    @Test
    void blockSendsFinishedBlocksKeepsAFenceWholeAndFlushesOnASteer() {
        streaming("block");
        write("One.\n\n```\nx\n\ny");
        pass(1000);
        assertThat(replies()).containsExactly("One.");
        write("\n```\n\nUnfinished");
        pass(1000);
        send("s");
        run().absorb();
        run().end(RunResult.answer("Last."));
        assertThat(replies()).containsExactly("One.", "```\nx\n\ny\n```", "Unfinished", "Last.");
    }

    @Test
    void theTextEventsAddUpToWhatTheRunWrote() {
        streaming("off");
        write("first");
        run().act(turn -> turn.reply().send());
        write("secnod");
        run().act(turn -> turn.reply().replace("second"));
        run().end(RunResult.answer("!"));
        String text = "";
        for (EngineEvent.RunText edit : events(EngineEvent.RunText.class)) {
            text = text.substring(0, edit.keep()) + edit.text();
        }
        assertThat(text)
                .isEqualTo("first\n\nsecond!")
                .isEqualTo(events(EngineEvent.RunEnded.class).getFirst().text());
        assertThat(replies()).containsExactly("first", "second!");
    }

    @Test
    void aCrashWhileTheReplyReplacesItsPreviewEditsItAgainAndPostsNothingNew() {
        Semaphore gate = new Semaphore(0);
        channel = new RecordingChannel(time) {
            @Override
            public SendResult edit(String messageId, OutboundMessage message) {
                SendResult result = super.edit(messageId, message);
                if (edits.size() == 1) {
                    gate.acquireUninterruptibly();
                }
                return result;
            }
        };
        streaming("partial");
        write("hel");
        run().end(RunResult.answer("lo"));
        store.kill();
        gate.release();
        crash();
        assertThat(replies()).containsExactly("hello");
    }

    @Test
    void blocksThatHaveGoneOutAreNotSentAgainWhenTheDraftIsCutBackOrRewritten() {
        streaming("block");
        write("A\n\nB\n\nhalf");
        pass(1000);
        run().act(turn -> turn.reply().replace("A"));
        run().act(turn -> turn.reply().replace("A\n\nC"));
        run().act(turn -> turn.reply().replace("A\n\nCD"));
        run().end(RunResult.done());
        assertThat(replies()).containsExactly("A\n\nB", "CD");
    }
}
