package dev.laneway.testgateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.filter.FilterResult;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FiltersTest {
    @Test
    void filtersChangeAMessageInOrderAndCommandsBypassThem() {
        try (TestGateway gateway = Plugins.echoing()
                .filter("second-by-name", appending(" one"))
                .filter("first-by-name", appending(" two"))
                .start()) {
            gateway.send("hello", "/help");
            assertThat(gateway.replies().getFirst()).isEqualTo("echo hello one two");
            assertThat(gateway.replies().getLast()).contains("/stop");
        }
    }

    @Test
    void noCommandCarriesTextPastAFilter() {
        try (TestGateway gateway = Plugins.echoing()
                .filter(
                        "mask",
                        message -> FilterResult.pass(
                                message.withText(message.text().replace("4111", "****"))))
                .start()) {
            gateway.send("/followup card 4111", "/steer card 4111");
            gateway.advance(Duration.ofSeconds(5));
            assertThat(gateway.replies()).contains("echo card ****").noneMatch(reply -> reply.contains("4111"));
        }
    }

    @Test
    void anEditIsFilteredToo() {
        try (TestGateway gateway =
                TestGateway.builder().filter("mark", appending("!")).start()) {
            gateway.send("a", "at 5");
            gateway.edit("at 5", "at 6");
            gateway.agent().answer("done");
            gateway.advance(Duration.ofSeconds(5));
            assertThat(gateway.agent().prompts()).containsExactly("a!", "at 6!");
        }
    }

    @Test
    void aFilterCanTurnAVoiceNoteIntoTextThatIsNoCommand() {
        try (TestGateway gateway = Plugins.echoing()
                .filter(
                        "listen",
                        message -> FilterResult.pass(message.withText(new String(
                                        message.attachments().getFirst().bytes(), UTF_8))
                                .withAttachments(List.of())))
                .start()) {
            gateway.sendFile("", Attachment.of("note.ogg", "audio/ogg", "/new".getBytes(UTF_8)));
            assertThat(gateway.replies()).containsExactly("echo /new");
        }
    }

    @Test
    void aRefusalShowsItsReasonAndStartsNoRun() {
        try (TestGateway gateway = TestGateway.builder()
                .filter("strict", message -> FilterResult.refuse("Not today."))
                .start()) {
            gateway.send("hello");
            assertThat(gateway.replies()).singleElement().asString().contains("Not today.");
            assertThat(gateway.agent().prompts()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFaultyFilterRefusesOnlyItsOwnMessage(Misbehaviour fault) {
        try (TestGateway gateway =
                Plugins.echoing().filter("faulty", onBad(fault)).start()) {
            Future<Admission> bad = gateway.beginSending("ana", "bad");
            gateway.sendAs("ben", "good");
            assertThat(gateway.replies()).contains("echo good");

            gateway.advance(Filter.TIME_LIMIT);
            assertThat(bad.resultNow()).isInstanceOf(Admission.Accepted.class);
            gateway.sendAs("ana", "next");
            assertOneNoticeBesides(gateway, "echo good", "echo next");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFaultyReplyFilterWithholdsOnlyItsOwnReply(Misbehaviour fault) {
        try (TestGateway gateway = Plugins.echoing()
                .filter("faulty", Plugins.forReplies(onBad(fault)))
                .start()) {
            gateway.sendAs("ana", "bad");
            gateway.sendAs("ben", "good");
            assertThat(gateway.replies()).contains("echo good");

            gateway.advance(Filter.TIME_LIMIT);
            gateway.sendAs("ana", "next");
            gateway.advance(Duration.ofSeconds(5));
            assertOneNoticeBesides(gateway, "echo good", "echo next");
        }
    }

    @Test
    void aReplyFilterSeesFiles() {
        try (TestGateway gateway = TestGateway.builder()
                .filter("text-only", Plugins.forReplies(reply -> FilterResult.pass(reply.withAttachments(List.of()))))
                .start()) {
            gateway.send("draw");
            gateway.agent().sendFile(Attachment.of("a.txt", "text/plain", "a".getBytes(UTF_8)));
            gateway.agent().answer("done");
            assertThat(gateway.files()).isEmpty();
            assertThat(gateway.replies()).containsExactly("done");
        }
    }

    private static void assertOneNoticeBesides(TestGateway gateway, String... answers) {
        assertThat(gateway.replies())
                .contains(answers)
                .hasSize(answers.length + 1)
                .noneMatch(reply -> reply.contains("echo bad") || reply.contains(Misbehaviour.SECRET));
    }

    private static Filter appending(String text) {
        return message -> FilterResult.pass(message.withText(message.text() + text));
    }

    private static Filter onBad(Misbehaviour fault) {
        return message -> message.text().contains("bad") ? fault.act() : FilterResult.pass(message);
    }
}
