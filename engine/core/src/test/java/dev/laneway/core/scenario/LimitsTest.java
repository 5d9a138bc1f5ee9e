package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.FAILED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.runtime.TurnMessage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LimitsTest extends Scenario {
    private static Attachment file(int size) {
        return Attachment.of("f", "image/png", new byte[size]);
    }

    private Admitted submit(String text, Attachment... files) {
        return laneway.send(Submission.to("s", text).attachments(List.of(files)).build());
    }

    @Test
    void textIsLimitedToOneMebibyteOfUtf8() {
        start();
        assertThat(submit("é".repeat(1 << 19))).isInstanceOf(Admitted.Stored.class);
        assertThat(submit("é".repeat(1 << 19) + "x"))
                .isEqualTo(
                        new Admitted.Refused("The message was not taken: its text is over the limit of 1 MiB.", false));
    }

    @Test
    void halfOfASurrogatePairIsRefusedInAKeyAndReplacedInText() {
        start();
        String half = "😀".substring(0, 1);
        assertThat(laneway.send(Submission.to(half, "a").build())).isInstanceOf(Admitted.Refused.class);
        assertThat(laneway.send(Submission.to("s", "a").id(half).build())).isInstanceOf(Admitted.Refused.class);

        laneway.send(Submission.to("😀", "cut " + half).id("😀").build());
        assertThat(FaultyStore.openMessages(store.contents))
                .map(entry -> entry.message().text())
                .containsExactly("cut ?");
    }

    @Test
    void attachmentsAreLimitedToTwentyMebibytesTogetherAndAnEndlessOneIsNotReadToItsEnd() {
        start();
        assertThat(submit("a", file(10 << 20), file(10 << 20))).isInstanceOf(Admitted.Stored.class);
        assertThat(submit("b", file(10 << 20), file((10 << 20) + 1))).isInstanceOf(Admitted.Refused.class);
        Attachment endless = Attachment.of("f", "text/plain", () -> new InputStream() {
            @Override
            public int read() {
                return 0;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                return length;
            }
        });
        assertThat(submit("c", endless)).isInstanceOf(Admitted.Refused.class);
    }

    @Test
    void aChannelsSenderIsToldOfARefusalOnce() {
        start();
        InboundMessage.Builder huge = direct("user", "x".repeat((1 << 20) + 1));
        assertThat(receive(huge)).isInstanceOf(Admission.Accepted.class);
        receive(huge);
        receive(direct("user", "").unsupported("voice messages"));
        assertThat(replies())
                .hasSize(2)
                .satisfiesExactly(
                        first -> assertThat(first).contains("1 MiB"),
                        second -> assertThat(second).contains("cannot read voice messages"));
        assertThat(turns()).isEmpty();
    }

    @Test
    void aFullEngineRefusesRetryablyStillTakesCommandsAndRemembersItsLoadAcrossARestart() {
        limitBacklog(3, 10, 100);
        queue("mode: 'followup'");
        assertThat(submit("12345", file(100))).isInstanceOf(Admitted.Stored.class);
        assertThat(submit("6", file(1)))
                .isInstanceOfSatisfying(
                        Admitted.Refused.class, no -> assertThat(no.retryable()).isTrue());
        assertThat(submit("abcdef")).isInstanceOf(Admitted.Refused.class);
        send("abcd", "e");
        crash();
        InboundMessage.Builder fourth = direct("user", "f");
        assertThat(receive(fourth)).isInstanceOf(Admission.TryLater.class);
        send("/stop");
        assertThat(receive(fourth)).isInstanceOf(Admission.Accepted.class);
    }

    @Test
    void anAttachmentIsStoredAtAdmissionAndRemovedWithItsMessage() throws IOException {
        start();
        receive(direct("user", "a")
                .attachment(Attachment.of("p.png", "image/png", new byte[] {1, 2}))
                .quote("other", "said\nthis"));
        crash();
        TurnMessage message = run().turn.messages().getFirst();
        assertThat(message.text()).isEqualTo("> other: said this\n\na");
        assertThat(message.attachments().getFirst().bytes()).containsExactly(1, 2);
        run().answer();
        assertThatThrownBy(message.attachments().getFirst()::bytes).isInstanceOf(IOException.class);
    }

    @Test
    void aDownloadThatFailsLeavesTheMessageWithThePlatform() {
        start();
        assertThat(receive(direct("user", "a").attachment(Attachment.of("p", "image/png", () -> {
                    throw new IOException("reset");
                }))))
                .isInstanceOf(Admission.TryLater.class);
        assertThat(turns()).isEmpty();
    }

    @Test
    void aRunThatNeverStopsWritingFails() {
        start();
        laneway.send("s", "a");
        String megabyte = "x".repeat(1 << 20);
        run().act(turn -> IntStream.range(0, 9).forEach(i -> turn.reply().append(megabyte)));
        assertThat(state("a")).isEqualTo(FAILED);
    }
}
