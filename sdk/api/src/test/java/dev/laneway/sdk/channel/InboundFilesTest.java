package dev.laneway.sdk.channel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import java.io.InputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InboundFilesTest {
    @ParameterizedTest
    @CsvSource({
        "a.png, image/png, image/png",
        "a, 'Text/CSV; charset=utf-8', text/csv",
        "a, application/json, text/plain",
        "a, application/pdf, application/pdf",
        "a.pdf, application/x-pdf, application/pdf",
        "a.PDF, application/octet-stream, application/pdf",
        "a.pdf, , application/pdf",
        "Main.JAVA, application/octet-stream, text/plain",
        "server.log, , text/plain"
    })
    void imagesPdfsAndTextAreAttached(String name, String declaredType, String mediaType) {
        InboundMessage message = withFile(name, declaredType, Attachment.MAX_BYTES);

        assertThat(message.attachments()).extracting(Attachment::mediaType).containsExactly(mediaType);
        assertThat(message.unsupported()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "a.pdf, application/zip, 1, 'files other than images, PDFs and text'",
        "a.heic, image/heic, 1, 'files other than images, PDFs and text'",
        "a.txt, text/plain, 20971521, files over 20 MiB"
    })
    void otherFilesAreNamedAsUnsupported(String name, String declaredType, long size, String what) {
        InboundMessage message = withFile(name, declaredType, size);

        assertThat(message.attachments()).isEmpty();
        assertThat(message.unsupported()).contains(what);
        assertThat(message.leftOut()).containsExactly(name + " (" + what + ")");
    }

    private static InboundMessage withFile(String name, String declaredType, long size) {
        return InboundMessage.direct("1", "chat", Sender.of("ana"))
                .file(name, declaredType, size, InputStream::nullInputStream)
                .build();
    }
}
