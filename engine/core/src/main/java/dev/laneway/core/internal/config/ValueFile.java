package dev.laneway.core.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** A file that holds one value, such as a container's secret. */
final class ValueFile {
    private static final int MAX_BYTES = 1024 * 1024;

    private ValueFile() {}

    /**
     * Its text, without the byte-order mark and the final line ends that editors and {@code echo} add.
     *
     * @throws SetupException whose message continues a sentence that ends with the file's name
     */
    static String read(Path file) {
        try {
            // A pipe would keep the start waiting for ever, and could not be read again for a reload.
            if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
                throw new SetupException("which is not a regular file.");
            }
            byte[] content;
            try (InputStream in = Files.newInputStream(file)) {
                content = in.readNBytes(MAX_BYTES + 1);
            }
            if (content.length > MAX_BYTES) {
                throw new SetupException("which is larger than 1 MiB.");
            }
            CharSequence text = UTF_8.newDecoder().decode(ByteBuffer.wrap(content));
            return CharMatcher.anyOf("\r\n")
                    .trimTrailingFrom(CharMatcher.is('\uFEFF').trimLeadingFrom(text));
        } catch (NoSuchFileException missing) {
            throw new SetupException("which does not exist.", missing);
        } catch (AccessDeniedException denied) {
            throw new SetupException("which this user may not read.", denied);
        } catch (CharacterCodingException notUtf8) {
            throw new SetupException("which is not UTF-8. Save it as UTF-8.", notUtf8);
        } catch (IOException unreadable) {
            throw new SetupException("which cannot be read: " + unreadable.getMessage(), unreadable);
        }
    }
}
