package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChannelsTest extends Scenario {
    @Test
    void typingGoesOnThroughATenMinuteRunAndTheWaitAfterIt() {
        start("{ diagnostics: { enabled: false }, messages: { queue: { mode: 'followup', debounceMs: 8000 } } }");
        send("a");
        pass(Duration.ofMinutes(10));
        send("b");
        run().answer();
        pass(8000);
        assertThat(channel.typedAt)
                .isEqualTo(LongStream.rangeClosed(0, 152)
                        .map(i -> i * 4000)
                        .boxed()
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"silence", "error", "cancel", "watchdog"})
    void typingStopsHoweverTheRunEnds(String ending) {
        start();
        send("a");
        switch (ending) {
            case "silence" -> run().end(RunResult.done());
            case "error" -> run().end(RunResult.failed("no"));
            case "cancel" -> send("/stop");
            default -> pass(Duration.ofMinutes(6));
        }
        int calls = channel.typedAt.size();
        pass(Duration.ofMinutes(1));
        assertThat(channel.typedAt).isNotEmpty().hasSize(calls);
    }

    @Test
    void aReceiptTellsWaitingFromSteered() {
        start();
        send("a", "s", "/followup f");
        run().absorb();
        drain();
        assertThat(channel.marks).containsExactly("m2 WAITING", "m3 WAITING", "m2 STEERED", "m3 NONE");
    }

    @Test
    void onlyAThousandWaitingMessagesAreShownAndOneThatRunsAlwaysIs() {
        start("{ diagnostics: { enabled: false }, agents: { defaults: { maxConcurrent: 1 } } }");
        IntStream.range(0, 1200).forEach(chat -> sendAs("chat" + chat, "text" + chat));
        assertThat(channel.typedAt).hasSizeBetween(990, 1000);
        assertThat(channel.marks).hasSizeBetween(990, 1000);

        channel.typedAt.clear();
        IntStream.range(0, 1100).forEach(turn -> run().answer());

        assertThat(channel.typedAt).hasSizeGreaterThanOrEqualTo(101);
    }

    @Test
    void receiptsCanBeTurnedOff() {
        start("{ channels: { chat: { receipts: false } } }");
        send("a", "s");
        assertThat(channel.marks).isEmpty();
    }

    @Test
    void aChannelThatLosesItsConnectionIsStoppedAndStartedWithBackOff() {
        start();
        channel.context.report(new Health.Disconnected("gone"));
        pass(1000);
        channel.context.report(new Health.Disconnected("gone"));
        pass(1999);
        assertThat(channel.lifecycle).containsExactly("start", "stop", "start", "stop");
        assertThat(receive(direct("user", "a"))).isInstanceOf(Admission.TryLater.class);
        pass(1);
        assertThat(laneway.channels()).containsEntry("chat", new Health.Healthy());
    }

    @Test
    void aWrongTokenAndAStartThatHangsAreNamedAndDisturbNoOtherChannel() {
        with(builder -> builder.channel("wrong", new RecordingChannel(time) {
                    @Override
                    public void start(ChannelContext context) {
                        throw new SetupException("change botToken");
                    }
                })
                .channel("hung", new RecordingChannel(time) {
                    @Override
                    public void start(ChannelContext context) throws InterruptedException {
                        if (time.now() == 0) {
                            new CountDownLatch(1).await();
                        }
                    }
                }));
        start();
        assertThat(command("/status")).startsWith("Idle");
        pass(Duration.ofMinutes(10));
        assertThat(log.containing("ERROR")).containsExactly("ERROR The channel wrong has stopped: change botToken");
        assertThat(log.containing("WARN"))
                .singleElement()
                .asString()
                .contains("The start of the plugin hung took over");
        assertThat(laneway.channels().get("hung")).isEqualTo(new Health.Healthy());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void typingAndReceiptsThatThrowOrBlockDelayNoReply(boolean block) {
        channel = new RecordingChannel(time) {
            @Override
            public void typing(Route route) {
                misbehave();
            }

            @Override
            public void mark(Route route, String messageId, Receipt receipt) {
                misbehave();
            }

            private void misbehave() {
                if (block) {
                    new Semaphore(0).acquireUninterruptibly();
                }
                throw new NoSuchMethodError();
            }
        };
        start();
        send("a", "s");
        run().absorb();
        run().answer();
        assertThat(replies()).containsExactly("re: a");
    }
}
