package dev.laneway.testgateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Files, edits, deletions and late failures, on the gateway's own channel. */
class MessagesTest {
    private final TestGateway gateway = TestGateway.builder().start();

    @AfterEach
    void close() {
        gateway.close();
    }

    @Test
    void aFileReachesTheAgentAndComesBack() throws IOException {
        gateway.sendFile("read this", Attachment.of("notes.txt", "text/plain", "naïve".getBytes(UTF_8)));
        gateway.agent()
                .sendFile(gateway.agent()
                        .turn()
                        .messages()
                        .getFirst()
                        .attachments()
                        .getFirst());

        Attachment returned = gateway.files().getFirst();
        assertThat(returned.name()).isEqualTo("notes.txt");
        assertThat(returned.text()).contains("naïve");
    }

    @Test
    void anEmptyFileIsRefusedAndTheRunGoesOn() {
        gateway.send("draw");
        assertThatThrownBy(() -> gateway.agent().sendFile(Attachment.of("a.png", "image/png", new byte[0])))
                .hasCauseInstanceOf(IOException.class);
        gateway.agent().answer("done");
        assertThat(gateway.replies()).containsExactly("done");
    }

    @Test
    void editsAndDeletionsActOnWhatWaitsAndOutlastARestart() {
        gateway.send("first", "at 5", "never mind");
        gateway.edit("first", "too late");
        gateway.edit("at 5", "at 6");
        gateway.edit("at 6", "at 7");
        gateway.delete("never mind");
        gateway.restart();
        gateway.agent().answer("done");
        gateway.advance(Duration.ofSeconds(5));

        assertThat(gateway.agent().prompts()).hasSize(3).endsWith("at 7").noneMatch(prompt -> prompt.contains("late"));
        assertThat(gateway.state("never mind")).isEqualTo("cancelled");
        assertThat(gateway.state("at 7")).isEqualTo("running");
        assertThat(gateway.state("at 5")).isEqualTo("running");
    }

    @Test
    void anEventAboutNothingKnownChangesNothing() {
        assertThat(gateway.handle(new ChannelEvent.Deleted("default", "user", "1")))
                .isInstanceOf(Admission.Ignored.class);
        assertThat(gateway.handle(new ChannelEvent.SendFailed(Route.of("test", "user"), "key", "gone")))
                .isInstanceOf(Admission.Accepted.class);
        assertThat(gateway.replies()).isEmpty();
    }

    @Test
    void aReplyNamesItsMessageAndCanFailLater() {
        gateway.receive(InboundMessage.direct("m1", "ana", Sender.of("ana"))
                .text("hello")
                .build());
        gateway.agent().answer("done");
        OutboundMessage reply = gateway.sent().getLast();
        assertThat(reply.inReplyTo()).contains("m1");
        assertThat(reply.answers()).containsExactly("m1");

        gateway.handle(new ChannelEvent.SendFailed(reply.route(), reply.idempotencyKey(), "no such number"));
        assertThat(gateway.engine().outbox().list(10))
                .singleElement()
                .asString()
                .contains("no such number");
    }
}
