package dev.laneway.examples.voice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testgateway.TestGateway;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class VoiceNotesIT {
    @Test
    void theAgentReadsAVoiceNote() throws Exception {
        try (FakeTranscriber service = new FakeTranscriber();
                TestGateway gateway = TestGateway.builder()
                        .jar(Path.of(System.getProperty("plugin.jar")))
                        .config(
                                "{ messages: { filters: ['voice-notes'] }, plugins: { 'voice-notes': { baseUrl: '%s', apiKey: '%s' } } }"
                                        .formatted(service.baseUrl(), FakeTranscriber.KEY))
                        .runtime("echo", turn -> RunResult.answer(turn.prompt()))
                        .start()) {
            Attachment note = FakeTranscriber.voice("Book a table for two.");
            gateway.receive(InboundMessage.direct("1", "user", Sender.of("user"))
                    .file(note.name(), note.mediaType(), note.bytes().length, note::open)
                    .build());
            gateway.await("the reply", () -> !gateway.replies().isEmpty());
            assertThat(gateway.replies()).containsExactly("Voice note: Book a table for two.");
        }
    }
}
