package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a reply names, how it is measured, and what happens when a platform fails it later. */
class RichOutputTest extends RichScenario {
    private static final String THREE_CHUNKS = String.join("\n\n", "1".repeat(150), "2".repeat(150), "3".repeat(150));

    /** As a platform that escapes each ampersand as five characters. */
    private static int escaped(String text) {
        return text.replace("&", "&amp;").length();
    }

    private void answer(String text) {
        send("question " + turns().size());
        run().end(RunResult.answer(text));
    }

    private void fail(String key) throws InterruptedException {
        channel.context.handle(new ChannelEvent.SendFailed(Route.of("chat", "user"), key, "The number is blocked."));
        time.settle();
    }

    @Test
    void aDirectReplyNamesItsMessageAndTheSteersWithoutQuoting() {
        start();
        send("a", "b");
        run().absorb();
        run().end(RunResult.answer(THREE_CHUNKS));

        assertThat(channel.posted).hasSize(3).allSatisfy(chunk -> {
            assertThat(chunk.answers()).containsExactly("m1", "m2");
            assertThat(chunk.isQuoting()).isFalse();
            assertThat(chunk.idempotencyKey()).matches("[A-Za-z0-9-]{1,25}");
        });
        assertThat(channel.posted)
                .extracting(chunk -> chunk.inReplyTo().orElse(""))
                .containsExactly("m1", "", "");
    }

    @Test
    void aFailureNamesEveryCollectedMessageAndQuotes() {
        queue("mode: 'collect'");
        send("a", "b", "c");
        run().answer();
        pass(5000);
        run().end(RunResult.failed("no"));

        assertThat(channel.posted.getLast().answers()).containsExactly("m2", "m3");
        assertThat(channel.posted.getLast().isQuoting()).isTrue();
    }

    @Test
    void aGroupsReplyQuotesAndADirectCommandsDoesNot() {
        start();
        sendInGroup("ana", "a");
        run().answer();
        send("/status");

        assertThat(channel.posted)
                .extracting(reply -> reply.inReplyTo().orElseThrow() + " " + reply.isQuoting())
                .containsExactly("m1 true", "m2 false");
    }

    @Test
    void eachChunkFitsOnceFormattedAndNothingIsLostWhenTheMeasureChangesInARestart() {
        rich.measure = RichOutputTest::escaped;
        start();
        channel.nextSends(new SendResult.Sent(""), new SendResult.RetryAfter(Duration.ofSeconds(5), "429"));
        String text = IntStream.range(0, 100).mapToObj(number -> number + "&").collect(Collectors.joining(" "));
        answer(text);
        rich.measure = String::length;
        crash();
        pass(5000);

        assertThat(replies()).allMatch(chunk -> escaped(chunk) <= RecordingChannel.MAX_LENGTH);
        assertThat(String.join(" ", replies())).isEqualTo(text);
    }

    @Test
    void soDoesAPreview() {
        rich.measure = RichOutputTest::escaped;
        start("{ channels: { chat: { streaming: 'partial' } } }");
        send("a");
        run().act(turn -> turn.reply().append("a & ".repeat(40)));

        assertThat(replies()).singleElement().matches(chunk -> escaped(chunk) <= RecordingChannel.MAX_LENGTH);
    }

    @Test
    void aMeasureThatNothingFitsCostsAFewPassesAndIsIgnored() {
        AtomicLong measured = new AtomicLong();
        rich.measure = text -> {
            measured.addAndGet(text.length());
            return RecordingChannel.MAX_LENGTH + 1;
        };
        start();
        answer("word ".repeat(1000));

        assertThat(replies().getFirst()).hasSizeGreaterThan(150);
        assertThat(measured).hasValueBetween(5000, 50_000);
    }

    @Test
    void aMeasureThatThrowsOrBlocksOnlyDelaysItsOwnReply() {
        start();
        rich.measure = text -> {
            throw new IllegalStateException("broken");
        };
        answer("one");
        rich.measure = text -> {
            if (text.endsWith("two")) {
                LockSupport.park();
            }
            return 1;
        };
        answer("two");
        sendAs("other", "a");
        run().end(RunResult.answer("three"));
        assertThat(replies()).containsExactly("one", "three");

        pass(20_000);
        assertThat(replies()).containsExactly("one", "three", "two");
    }

    @Test
    void aReplyThatFailsLaterIsListedAndIsRetriedFromThatChunkUnderANewKey() throws InterruptedException {
        start();
        answer(THREE_CHUNKS);
        List<String> keys =
                channel.tries.stream().map(OutboundMessage::idempotencyKey).toList();
        restart();
        fail(keys.get(2));
        fail(keys.get(1));
        fail(keys.get(2));
        crash();
        assertThat(undelivered().problem()).contains("The number is blocked.");
        assertThat(undelivered().chunksSent()).isOne();

        laneway.outbox().retry(undelivered().id());

        assertThat(replies()).extracting(text -> text.charAt(0)).containsExactly('1', '2', '3', '2', '3');
        assertThat(channel.tries).extracting(OutboundMessage::idempotencyKey).doesNotHaveDuplicates();
        assertThat(laneway.outbox().list(10)).isEmpty();
        fail(channel.tries.getLast().idempotencyKey());
        assertThat(undelivered().chunksSent()).isEqualTo(2);
    }

    @Test
    void aReportThatComesWhileTheReplyIsOnItsWayOutlastsACrash() throws InterruptedException {
        start();
        channel.nextSends(new SendResult.Sent(""), new SendResult.RetryAfter(Duration.ofSeconds(5), "429"));
        answer(THREE_CHUNKS);
        fail(channel.tries.getFirst().idempotencyKey());
        crash();
        pass(5000);

        assertThat(replies()).hasSize(3);
        assertThat(undelivered().chunksSent()).isZero();
    }

    @Test
    void aFileThatFailsLaterIsKeptForTheRetry() throws InterruptedException {
        start();
        send("a");
        sendFile("a.txt", "x");
        run().end(RunResult.done());
        fail(rich.fileTries.getFirst().idempotencyKey());
        pass(Duration.ofDays(2));

        laneway.outbox().retry(undelivered().id());

        assertThat(shown()).containsExactly("a.txt=x", "a.txt=x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "nonsense", "1-2-0-1", "zzzzzzzzz-zzzzzzzzzzzz-zzzzz-zzzzzzzzzzzz"})
    void aReportWithAKeyOfNoReplyListsNothing(String key) throws InterruptedException {
        start();
        answer("one");
        fail(key);

        assertThat(laneway.outbox().list(10)).isEmpty();
    }

    @Test
    void anOutageOfTheServerSpendsNoRepeat() {
        start();
        SendResult down = new SendResult.RetryAfter(Duration.ZERO, "502");
        channel.nextSends(down, down, down, down);
        answer("one");
        pass(15_000);

        assertThat(replies()).containsExactly("one");
    }
}
