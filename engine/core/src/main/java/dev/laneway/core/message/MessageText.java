package dev.laneway.core.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A message's text, which need not be in memory. While a long one waits, only its size and its first words are, and
 * reading it reads the store. Where it is held never changes what it says.
 */
public final class MessageText {
    /** A text of at most this many characters takes less room than the means to find it again. */
    public static final int SHORT = 256;

    private static final int EXCERPT_LENGTH = 200;

    private final long bytes;
    private volatile Form form;

    private MessageText(long bytes, Form form) {
        this.bytes = bytes;
        this.form = form;
    }

    public static MessageText of(String text) {
        return new MessageText(text.getBytes(UTF_8).length, new InMemory(text));
    }

    /**
     * A text that is left in the store.
     *
     * @param beginning enough of it for an excerpt: a thousand characters will do
     */
    public static MessageText stored(long bytes, String beginning, Supplier<String> reader) {
        return new MessageText(bytes, new InStore(Excerpts.oneLine(beginning, EXCERPT_LENGTH), reader));
    }

    /** The whole text. It may read the store, and so block or fail. */
    public String read() {
        return switch (form) {
            case InMemory(String text) -> text;
            case InStore stored -> stored.reader.get();
        };
    }

    /** Its size in UTF-8. */
    public long bytes() {
        return bytes;
    }

    /** What is in memory: the text, or at least its first 200 characters on one line. */
    public String inMemory() {
        return switch (form) {
            case InMemory(String text) -> text;
            case InStore stored -> stored.excerpt;
        };
    }

    /** The whole text, unless it has been left to the store. */
    public Optional<String> ifInMemory() {
        return form instanceof InMemory(String text) ? Optional.of(text) : Optional.empty();
    }

    /** Lets go of a long text, once the store has it. */
    public void leaveToStore(Supplier<String> reader) {
        if (form instanceof InMemory(String text) && text.length() > SHORT) {
            form = new InStore(Excerpts.oneLine(text, EXCERPT_LENGTH), reader);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof MessageText text && bytes == text.bytes && read().equals(text.read()));
    }

    @Override
    public int hashCode() {
        return Long.hashCode(bytes);
    }

    @Override
    public String toString() {
        return inMemory();
    }

    private sealed interface Form {}

    private record InMemory(String text) implements Form {}

    private record InStore(String excerpt, Supplier<String> reader) implements Form {}
}
