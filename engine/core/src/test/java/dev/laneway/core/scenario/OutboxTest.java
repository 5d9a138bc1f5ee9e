package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.Laneway;
import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.runtime.RunResult;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutboxTest extends Scenario {
    private static final SendResult SENT = new SendResult.Sent("");
    private static final SendResult UNKNOWN = new SendResult.Unknown("connection reset");
    private static final String THREE_CHUNKS = String.join("\n\n", "1".repeat(150), "2".repeat(150), "3".repeat(150));

    private void answer(String text) {
        send("question " + turns().size());
        run().end(RunResult.answer(text));
    }

    private List<String> firstCharacters() {
        return replies().stream().map(text -> text.substring(0, 1)).toList();
    }

    @Test
    void aLongRetryAfterOutlastsARestart() {
        start();
        channel.nextSends(new SendResult.RetryAfter(Duration.ofMinutes(2), "429"));
        answer("one");
        pass(30_000);
        crash();
        pass(89_999);
        assertThat(channel.tries).hasSize(1);
        pass(1);
        assertThat(replies()).containsExactly("one");
        assertThat(laneway.outbox().list(10)).isEmpty();
    }

    @Test
    void aWallClockThatWasSetBackLengthensNoWait() {
        start();
        channel.nextSends(new SendResult.RetryAfter(Duration.ofSeconds(5), "429"));
        answer("one");
        time.jumpWallClock(Duration.ofHours(-3));
        crash();
        pass(5000);
        assertThat(replies()).containsExactly("one");
    }

    @Test
    void repliesKeepTheirOrderOnARouteWhileOtherRoutesGoOnAndACommandPasses() {
        start();
        channel.nextSends(SENT, new SendResult.RetryAfter(Duration.ofSeconds(5), "429"));
        answer(THREE_CHUNKS);
        answer("later");
        send("/status");
        sendAs("other", "a");
        run().end(RunResult.answer("other"));
        pass(5000);
        assertThat(firstCharacters()).containsExactly("1", "o", "I", "2", "3", "l");
    }

    @Test
    void anUnknownSendIsRepeatedOnceMarkedAndNeverAThirdTime() {
        start();
        channel.nextSends(UNKNOWN, UNKNOWN);
        answer("one");
        pass(Duration.ofHours(2));
        crash();
        answer("two");
        assertThat(replies()).containsExactly("one", "(possible repeat)\none", "two");
        assertThat(laneway.outbox().list(10)).singleElement().matches(OutboxItem::undelivered);
    }

    @Test
    void withAnIdempotencyKeyItIsRepeatedUnmarkedUnderTheSameKeyWhileThatHolds() {
        channel.idempotencyWindow = Duration.ofSeconds(5);
        start();
        channel.nextSends(UNKNOWN, UNKNOWN, UNKNOWN);
        answer("one");
        pass(60_000);
        assertThat(channel.tries)
                .extracting(OutboundMessage::text)
                .containsExactly("one", "one", "one", "(possible repeat)\none");
        assertThat(channel.tries.stream().map(OutboundMessage::idempotencyKey).distinct())
                .singleElement()
                .asString()
                .matches("[a-z0-9-]{1,25}");
    }

    @Test
    void aCrashBetweenTwoChunksRepeatsNoneAndOneInMidSendMarksThatChunk() {
        start();
        channel.nextSends(SENT);
        channel.hangNextSend();
        answer(THREE_CHUNKS);
        crash();
        assertThat(firstCharacters()).containsExactly("1", "2", "(", "3");
    }

    @Test
    void whatIsRefusedStaysListedAndARetryGoesOnFromThatChunk() {
        start();
        channel.nextSends(SENT, new SendResult.Refused("blocked by the user"));
        answer(THREE_CHUNKS);
        crash();
        OutboxItem item = laneway.outbox().list(10).getFirst();
        assertThat(item.problem()).isEqualTo("blocked by the user");
        assertThat(laneway.outbox().retry(item.id())).isTrue();
        assertThat(firstCharacters()).containsExactly("1", "2", "3");
        assertThat(laneway.outbox().retry(item.id())).isFalse();
    }

    @Test
    void afterADayOfBackingOffAReplyIsSetAside() {
        start("{ diagnostics: { enabled: false } }");
        IntStream.range(0, 1000)
                .forEach(i -> channel.nextSends(new SendResult.RetryAfter(Duration.ZERO, "no connection")));
        answer("one");
        pass(Duration.ofHours(25));
        assertThat(channel.tries).hasSizeBetween(280, 310);
        assertThat(laneway.outbox().list(10).getFirst().problem()).contains("24 hours", "no connection");
    }

    @Test
    void aSendThatNeverReturnsTimesOutAndNamesThePlugin() {
        start();
        channel.hangNextSend();
        answer("one");
        sendAs("other", "/status");
        assertThat(replies()).hasSize(1);
        pass(Duration.ofSeconds(61));
        assertThat(log.containing("The send of the plugin chat took over")).isNotEmpty();
        assertThat(lastReply()).isEqualTo("(possible repeat)\none");
    }

    @Test
    void repliesWaitForAnEngineThatConnectsTheirChannel() {
        start();
        send("a");
        laneway.close(Duration.ZERO);
        try (Laneway foreground = Laneway.builder()
                .store(store::open)
                .runtime(turn -> RunResult.answer("later"))
                .virtualTime(time)
                .foregroundOnly()
                .start()) {
            time.settle();
            assertThat(foreground.outbox().list(10)).hasSize(1);
        }
        restart();
        assertThat(replies()).containsExactly("later");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theTextOfAReplyThatWaitsIsReadOnlyWhenItIsSent(boolean restarted) {
        AtomicBoolean rewriting = new AtomicBoolean();
        List<Integer> readAtOnce = new CopyOnWriteArrayList<>();
        with(builder -> builder.store(() -> {
            Store real = store.open();
            return (Store) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Store.class}, (self, method, arguments) -> {
                        Object result = method.invoke(real, arguments);
                        if (arguments == null || !"outbox".equals(arguments[0])) {
                            return result;
                        }
                        if (result instanceof Map<?, ?> values) {
                            readAtOnce.add(values.size());
                        }
                        return rewriting.get() && result instanceof Optional<?> value
                                ? value.map(json -> json.toString().replace("early", "late"))
                                : result;
                    });
        }));
        start();
        channel.nextSends(new SendResult.RetryAfter(Duration.ofMinutes(2), "429"));
        IntStream.range(0, 40).forEach(i -> answer("early " + i));
        if (restarted) {
            crash();
        }
        assertThat(laneway.outbox().list(30))
                .extracting(OutboxItem::text)
                .isEqualTo(IntStream.range(0, 30).mapToObj(i -> "early " + i).toList());

        rewriting.set(true);
        pass(Duration.ofMinutes(2));

        assertThat(replies())
                .isEqualTo(IntStream.range(0, 40).mapToObj(i -> "late " + i).toList());
        assertThat(readAtOnce).isNotEmpty().allMatch(count -> count < 10);
    }

    @Test
    void aChannelHasOnlySoManySendsUnderWayAndTheRestFollow() {
        start();
        for (int chat = 0; chat < 520; chat++) {
            channel.hangNextSend();
            sendAs("chat" + chat, "/status");
        }
        assertThat(channel.tries).hasSize(512);

        pass(Duration.ofMinutes(5));

        assertThat(channel.posted.stream().map(OutboundMessage::route).distinct())
                .hasSize(520);
        assertThat(laneway.outbox().list(10)).isEmpty();
    }

    @Test
    void aCommandsReplyPassesAChunkThatIsMerelyBackingOff() {
        start();
        channel.nextSends(UNKNOWN);
        answer("one");
        assertThat(command("/status")).startsWith("Idle");
    }
}
