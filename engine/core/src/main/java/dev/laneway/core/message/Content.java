package dev.laneway.core.message;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a message says.
 *
 * @param album the platform's id of the album that further parts may join, if any
 */
public record Content(
        MessageText body, List<StoredFile> files, @Nullable String album) {
    public Content(String text, List<StoredFile> files, @Nullable String album) {
        this(MessageText.of(text), files, album);
    }

    public static Content of(String text) {
        return new Content(text, List.of(), null);
    }

    /** The whole text. For a long one that waits or has waited, this reads the store. */
    public String text() {
        return body.read();
    }

    /** This content with one more part of its album. */
    public Content plus(Content part) {
        String joined = text() + (textBytes() == 0 || part.textBytes() == 0 ? "" : "\n") + part.text();
        return new Content(
                joined, Stream.concat(files.stream(), part.files.stream()).toList(), album);
    }

    public long textBytes() {
        return body.bytes();
    }

    public long fileBytes() {
        return files.stream().mapToLong(StoredFile::size).sum();
    }

    public boolean isWithinLimits() {
        return textBytes() <= Limits.TEXT_BYTES
                && fileBytes() <= Limits.ATTACHMENT_BYTES
                && files.size() <= Limits.ATTACHMENTS;
    }

    /** The start of the text and the names of the files, on one line of at most this many code points, up to 200. */
    public String excerpt(int maxLength) {
        String names = files.stream().map(file -> " [" + file.name() + "]").collect(Collectors.joining());
        return Excerpts.oneLine(body.inMemory() + names, maxLength);
    }
}
