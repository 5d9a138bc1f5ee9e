package dev.laneway.plugins.codex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.laneway.sdk.Attachment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeliveryTest {
    private final Attachment jar = Attachment.of("any.jar", "application/java-archive", new byte[] {1, 2});

    @Test
    void anAttachmentIsCopiedUnderItsEnding(@TempDir Path directory) throws IOException {
        assertThat(Delivery.copy(jar, directory))
                .hasParent(directory)
                .hasExtension("jar")
                .hasBinaryContent(new byte[] {1, 2});
    }

    @Test
    void noAttachmentIsWrittenThroughALinkInPlaceOfTheTemporaryDirectory(@TempDir Path root) throws IOException {
        Path plugins = Files.createDirectory(root.resolve("plugins"));
        Path swapped = Files.createSymbolicLink(root.resolve("conversation"), plugins);

        assertThatIOException().isThrownBy(() -> Delivery.copy(jar, swapped));
        assertThat(plugins).isEmptyDirectory();
    }
}
