package dev.laneway.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A file that came with a message. Its content is fetched only when it is opened, so a channel downloads nothing for a
 * stranger or a duplicate, and a waiting message holds no file in memory.
 */
public final class Attachment {
    /** The most that the attachments of one message may hold together. */
    public static final int MAX_BYTES = 20 << 20;

    /** The type under which a runtime gets every file that {@linkplain #isPdf is a PDF}. */
    public static final String PDF = "application/pdf";

    private static final Pattern TEXT_TYPE = Pattern.compile(
            "(?i)\\s*(text/[^;]*|[^;]*[/+](x-)?(json|ndjson|xml|yaml|toml|sql|sh|javascript))\\s*(;.*)?");

    private static final Pattern PDF_TYPE = Pattern.compile("(?i)\\s*application/(x-)?pdf\\s*(;.*)?");
    private static final Pattern UNKNOWN_TYPE = Pattern.compile("(?i)\\s*(\\w+/octet-stream\\s*(;.*)?)?");

    private static final Pattern NOT_IN_NOTE = Pattern.compile("[\\p{Ps}\\p{Pe}\\p{Cc}\\v<>&&[^()]]");

    private final String name;
    private final String mediaType;
    private final Content content;

    private Attachment(String name, String mediaType, Content content) {
        this.name = requireNonNull(name, "name");
        this.mediaType = requireNonNull(mediaType, "mediaType");
        this.content = requireNonNull(content, "content");
    }

    /** A file that is fetched on demand. */
    public static Attachment of(String name, String mediaType, Content content) {
        return new Attachment(name, mediaType, content);
    }

    /** A file that is already in memory. The caller must not change the bytes afterwards. */
    public static Attachment of(String name, String mediaType, byte[] bytes) {
        return new Attachment(name, mediaType, () -> new ByteArrayInputStream(bytes));
    }

    /** The name that the sender chose. It is not safe to use as a path. */
    public String name() {
        return name;
    }

    /** Such as {@code image/png} or {@code text/plain}. */
    public String mediaType() {
        return mediaType;
    }

    public boolean isImage() {
        return mediaType.startsWith("image/");
    }

    /** Whether its type is that of a PDF, or says nothing while its name ends in {@code .pdf}. */
    public boolean isPdf() {
        return PDF_TYPE.matcher(mediaType).matches()
                || (UNKNOWN_TYPE.matcher(mediaType).matches()
                        && name.toLowerCase(Locale.ROOT).endsWith(".pdf"));
    }

    /** Whether its type is text, or a textual format such as JSON. */
    public boolean isText() {
        return TEXT_TYPE.matcher(mediaType).matches();
    }

    /** Opens the content; the caller closes it. May block. */
    public InputStream open() throws IOException {
        return content.open();
    }

    /** Reads the whole content. May block. */
    public byte[] bytes() throws IOException {
        try (InputStream in = open()) {
            return in.readAllBytes();
        }
    }

    /**
     * Reads the whole content as UTF-8, if it {@linkplain #isText is text}. A runtime gets no text file in any other
     * encoding. May block.
     */
    public Optional<String> text() throws IOException {
        return isText() ? Optional.of(new String(bytes(), UTF_8)) : Optional.empty();
    }

    /** Its name and type on one line and without square brackets, so that neither can close a note that a model reads. */
    @Override
    public String toString() {
        return NOT_IN_NOTE.matcher(name + " (" + mediaType + ")").replaceAll(" ");
    }

    /** Fetches a file. A failure's message may be logged, so it must hold no secret. */
    @FunctionalInterface
    public interface Content {
        InputStream open() throws IOException;
    }
}
