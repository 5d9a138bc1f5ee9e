package dev.laneway.acceptance.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.crash.Approvals.Asked;
import dev.laneway.acceptance.crash.DiscordChats.Written;
import dev.laneway.acceptance.crash.Evidence.Listed;
import dev.laneway.acceptance.crash.Footprint.Measure;
import dev.laneway.plugins.llm.fake.Picture;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Plants each fault that the checks of files, approvals, documented losses, counts and growth are there to find. */
class MixedCheckersTest {
    private static final String NAME = Labels.ofFile(1, 7);
    private static final ShownFile FILE = new ShownFile(NAME, ByteBuffer.wrap(ParcelTool.content(NAME)));

    private final FileEvidence files = new FileEvidence();

    @BeforeEach
    void aPictureCameInAndAFileWentOut() {
        files.noteSent("c1m1", new byte[] {1});
        files.noteSeen(1, Picture.url(new byte[] {1}));
        files.onTheirWay().add(NAME);
        files.stored().add(NAME);
        files.noteShown(1, List.of(FILE));
        assertThat(findings()).isEmpty();
    }

    @Test
    void aPictureThatNeverReachedTheModel() {
        files.picturesSeen().clear();
        assertFinds("lost");
    }

    @Test
    void aPictureWithOtherBytes() {
        files.noteSeen(1, Picture.url(new byte[] {2}));
        assertFinds("changed");
    }

    @Test
    void aPictureOfAnotherChat() {
        files.noteSeen(2, Picture.url(new byte[] {1}));
        assertFinds("changed");
    }

    @Test
    void aFileThatWasNeverDelivered() {
        files.shown().clear();
        assertFinds("lost");
    }

    @Test
    void aFileThatOnlyTheModelKnowsOf() {
        files.onTheirWay().add(Labels.ofFile(1, 8));
        assertFinds("lost");
    }

    @Test
    void aFileThatWasStoredTwice() {
        files.stored().add(NAME);
        assertFinds("run again");
    }

    @Test
    void aFileWithOneByteChanged() {
        byte[] content = ParcelTool.content(NAME);
        content[content.length - 1]++;
        files.shown().put(1, List.of(new ShownFile(NAME, ByteBuffer.wrap(content))));
        assertFinds("changed");
    }

    @Test
    void aFileInAnotherChat() {
        files.noteShown(2, List.of(FILE));
        assertFinds("changed");
    }

    @Test
    void aFileMayComeOnceMoreIfItIsMarked() {
        files.noteShown(1, List.of(new ShownFile("(possible repeat) " + NAME, FILE.content())));
        assertThat(findings()).isEmpty();
        files.shown().put(1, List.of(FILE, FILE));
        assertFinds("sent again");
    }

    @Test
    void aDeedNeedsAYesToItsLastQuestionAndIsDoneOnce() {
        Asked yes = new Asked("deed", "old", true);
        Asked no = new Asked("deed", "new", false);
        assertThat(Approvals.check(List.of(no, yes), List.of("deed"))).isEmpty();
        assertThat(Approvals.check(List.of(), List.of("deed"))).containsExactly("not approved: deed was done");
        assertThat(Approvals.check(List.of(yes, no), List.of("deed"))).containsExactly("not approved: deed was done");
        assertThat(Approvals.check(List.of(yes), List.of("deed", "deed")))
                .containsExactly("run again: deed was done twice");
    }

    @Test
    void signalMayLoseNoMessageAheadOfOneThatWasKept() {
        assertThat(SignalChats.lostAtTheEnd(List.of("a", "kept", "b"), "kept"::equals))
                .containsExactly("b");
    }

    @Test
    void discordMayLoseOnlyWhatAnEarlierSessionWasToBringOfAnUnknownChat() {
        List<Written> chat = List.of(
                new Written("a", 1, 1), new Written("b", 2, 2), new Written("kept", 2, 2), new Written("c", 3, 3));
        assertThat(DiscordChats.lostBeforeItWasKnown(chat, "kept"::equals)).containsExactly("a");
    }

    @Test
    void aKindThatNeverHappened() {
        Tally tally = new Tally();
        tally.require("slack", "Files in", 1);
        tally.require("signal", "Files in", 0);
        tally.require("Kills", 0);
        assertThat(tally.findings()).containsExactly("never happened: Files in, for signal", "never happened: Kills");
    }

    @Test
    void growthCountsAfterTheWarmUpAndABurstDoesNot() {
        assertThat(Footprint.check(descriptors(1, 20, 40, 50, 50, 50, 50, 900, 58)))
                .isEmpty();
        assertThat(Footprint.check(descriptors(41, 44, 47, 50, 53, 56, 59, 62, 65)))
                .containsExactly("grew: File descriptors, from 53 to 62");
    }

    private static List<Footprint> descriptors(long... counts) {
        return LongStream.of(counts)
                .mapToObj(count -> new Footprint(Stream.of(Measure.values())
                        .collect(Collectors.toMap(each -> each, each -> each == Measure.DESCRIPTORS ? count : 0L))))
                .toList();
    }

    private List<String> findings() {
        return FileChecker.check(files, List.of(new Listed("c1m1", 1, "answered", "")));
    }

    private void assertFinds(String rule) {
        assertThat(findings()).singleElement().asString().startsWith(rule);
    }
}
