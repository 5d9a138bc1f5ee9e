package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.laneway.core.store.Change;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.runtime.RunResult;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The files that runs send. */
class FilesOutTest extends RichScenario {
    private static final SendResult UNKNOWN = new SendResult.Unknown("no answer");
    private static final SendResult LATER = new SendResult.RetryAfter(Duration.ofMinutes(1), "429");

    private void begin() {
        start();
        send("a");
    }

    private String refusalOf(Attachment file) {
        HeldRun run = run();
        return run.call(() -> assertThatIOException()
                        .isThrownBy(() -> run.turn.reply().sendFile(file))
                        .actual()
                        .getMessage())
                .getNow("(blocked)");
    }

    @Test
    void aFileKeepsItsPlaceAmongTheTextsThroughARetryAndACrash() {
        begin();
        rich.fileScript.add(LATER);
        run().act(turn -> turn.reply().append("Here."));
        sendFile("plan.txt", "the plan");
        run().end(RunResult.answer("Done."));
        crash();
        assertThat(shown()).containsExactly("Here.");

        pass(Duration.ofMinutes(1));

        assertThat(shown()).containsExactly("Here.", "plan.txt=the plan", "Done.");
        assertThat(rich.fileTries).hasSize(2).allSatisfy(tried -> {
            assertThat(tried.idempotencyKey())
                    .isEqualTo(rich.fileTries.getFirst().idempotencyKey());
            assertThat(tried.answers()).containsExactly("m1");
            assertThat(tried.size()).isEqualTo(8);
        });
        pass(Duration.ofHours(2));
        assertThat(filesInStore()).isEmpty();
    }

    @Test
    void anUnconfirmedFileIsRepeatedOnceMarkedAndThenKeptUntilItIsRetried() {
        begin();
        rich.fileScript.addAll(List.of(UNKNOWN, UNKNOWN));
        sendFile("a.txt", "x");
        run().end(RunResult.done());
        pass(Duration.ofHours(1));
        time.pause(Duration.ofDays(30));
        pass(Duration.ofHours(2));
        assertThat(shown()).containsExactly("a.txt=x", "(possible repeat) a.txt=x");
        assertThat(undelivered().text()).isEqualTo("[a.txt]");

        laneway.outbox().retry(undelivered().id());

        assertThat(shown()).hasSize(3).last().isEqualTo("(possible repeat) a.txt=x");
        pass(Duration.ofHours(2));
        assertThat(filesInStore()).isEmpty();
    }

    @Test
    void theChatIsToldOfAFileThatIsRefusedOrTooLarge() {
        begin();
        rich.fileScript.add(new SendResult.Refused("400 secret detail"));
        sendFile("a`.txt", "x");
        sendFile("big.txt", "x".repeat(RichChannel.MAX_FILE_BYTES + 1));
        run().end(RunResult.answer("Done."));

        assertThat(shown())
                .containsExactly(
                        "`a'.txt` was not sent: the platform refused it.",
                        "`big.txt` was not sent: it is too large for this chat.",
                        "Done.");
        assertThat(channel.tries.getFirst().idempotencyKey())
                .isNotEqualTo(rich.fileTries.getFirst().idempotencyKey());
        assertThat(laneway.outbox().list(10)).isEmpty();
    }

    @Test
    void aChannelThatTakesNoFilesSaysSo() {
        channel = new RecordingChannel(time);
        begin();
        sendFile("a.txt", "x");

        assertThat(replies()).containsExactly("`a.txt` was not sent: this chat cannot take files.");
    }

    @Test
    void aFileFollowsThePreviewThatItsTextReplaces() {
        start("{ channels: { chat: { streaming: 'partial' } } }");
        send("a");
        run().act(turn -> turn.reply().append("He"));
        run().act(turn -> turn.reply().append("re."));
        sendFile("a.txt", "x");
        pass(5000);

        assertThat(replies()).containsExactly("Here.");
        assertThat(shown()).containsExactly("He", "a.txt=x");
    }

    @Test
    void aBadFileSendsNothingLeavesNothingAndKeepsTheDraft() {
        begin();
        run().act(turn -> turn.reply().append("Draft"));

        assertThat(refusalOf(file("a", ""))).contains("empty");
        assertThat(refusalOf(Attachment.of("a", "a/b", new byte[Attachment.MAX_BYTES + 1])))
                .contains("20 MiB");
        assertThat(refusalOf(Attachment.of("a", "a/b", () -> {
                    throw new IOException("It is locked");
                })))
                .isEqualTo("It is locked");
        store.failCalls("writeFile", 1);
        assertThat(refusalOf(file("a", "x"))).contains("not stored");
        assertThat(shown()).isEmpty();
        assertThat(filesInStore()).isEmpty();
        run().end(RunResult.answer(" ends."));
        assertThat(shown()).containsExactly("Draft ends.");
    }

    @Test
    void aRunMaySendTwentyFiles() {
        begin();
        IntStream.range(0, 20).forEach(number -> sendFile("a" + number, "x"));

        assertThat(refusalOf(file("a", "x"))).contains("at most 20 files");
        assertThat(shown()).hasSize(20);
    }

    @Test
    void aRunMaySendAHundredMebibytes() {
        begin();
        Attachment large = Attachment.of("a", "a/b", new byte[Attachment.MAX_BYTES]);
        IntStream.range(0, 5).forEach(number -> run().act(turn -> turn.reply().sendFile(large)));

        assertThat(refusalOf(file("a", "x"))).contains("100 MiB");
        assertThat(filesInStore()).hasSize(5);
    }

    @Test
    void aFileThatIsWrittenWhileItsRunIsStoppedDelaysNoCommandAndIsRemoved() {
        agent.deaf = true;
        begin();
        Runnable written = store.hold("writeFile");
        sendFile("a.txt", "x");

        assertThat(command("/stop")).startsWith("Stopped");
        pass(Duration.ofMinutes(1));
        written.run();

        assertThat(filesInStore()).isEmpty();
        assertThat(store.calls("writeFile")).isOne();
        assertThat(rich.fileTries).isEmpty();
    }

    @Test
    void aStoppedRunIsNotToldThatItsFileIsOnItsWay() {
        agent.deaf = true;
        begin();
        HeldRun run = run();
        command("/stop");

        Throwable refusal = run.call(() -> catchThrowable(() -> run.turn.reply().sendFile(file("a.txt", "x"))))
                .getNow(null);

        assertThat(refusal).isInstanceOf(InterruptedException.class);
        assertThat(rich.fileTries).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(FaultyStore.Failure.class)
    void aFailedCommitNeitherLosesNorDoublesAFile(FaultyStore.Failure failure) {
        begin();
        store.failNext(Change.AddFile.class, failure);
        sendFile("a.txt", "x");
        pass(5000);

        assertThat(store.failures()).isOne();
        assertThat(shown()).containsExactly("a.txt=x");
    }

    @Test
    void aFileInASessionWithoutAChannelIsKeptForAWeekForThatSessionAlone() throws IOException {
        start();
        laneway.send("mine", "a");
        sendFile("a.txt", "x");
        run().end(RunResult.done());
        String id = filesInStore().getFirst();
        pass(Duration.ofDays(6));
        restart();

        assertThat(laneway.files().find("mine", id).orElseThrow().text()).contains("x");
        assertThat(laneway.files().find("other", id)).isEmpty();
        pass(Duration.ofHours(25));
        assertThat(filesInStore()).isEmpty();
        assertThat(laneway.files().find("mine", id)).isEmpty();
    }

    @Test
    void aSubagentsFileReachesThePersonAndItsTextDoesNot() {
        begin();
        run().act(turn -> turn.subagents().spawn("errand"));
        agent.of("a").end(RunResult.done());
        run().act(turn -> turn.reply().append("For my parent."));
        sendFile("a.txt", "x");

        assertThat(shown()).containsExactly("a.txt=x");
        assertThat(rich.fileTries.getFirst().answers()).containsExactly("m1");
    }
}
