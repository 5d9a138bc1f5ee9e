package dev.laneway.core.message;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a message says. */
public record Content(MessageText body, List<StoredFile> files, Details details) {
    public Content(String text, List<StoredFile> files, @Nullable String album) {
        this(MessageText.of(text), files, new Details(false, 0, Map.of(), album, List.of()).shared());
    }

    public static Content of(String text) {
        return new Content(MessageText.of(text), List.of(), Details.NONE);
    }

    /** The platform's id of the album that further parts may join, if any. */
    public @Nullable String album() {
        return details.album();
    }

    /** The whole text. For a long one that waits or has waited, this reads the store. */
    public String text() {
        return body.read();
    }

    /** This content with one more part of its album. */
    public Content plus(Content part) {
        String before = text() + (textBytes() == 0 || part.textBytes() == 0 ? "" : "\n");
        List<Details.Part> parts = new ArrayList<>(details.parts());
        part.details.parts().forEach(added -> parts.add(added.movedBy(before.length())));
        return new Content(
                MessageText.of(before + part.text()),
                Stream.concat(files.stream(), part.files.stream()).toList(),
                details.with(parts));
    }

    /** The sender's own words in the platform's message with this id: without a quote, a note or the other parts. */
    public String wordsOf(String id) {
        String text = text();
        List<Details.Part> parts = parts(id, text);
        Details.Part part = parts.get(indexOf(id, parts));
        return text.substring(part.start(), part.end());
    }

    /** Whether the platform's message with this id is still in it, given that it once was. */
    public boolean holds(String id) {
        return details.parts().isEmpty() || indexOf(id, details.parts()) >= 0;
    }

    /** This content with other words in a message that it {@link #holds}. */
    public Content edited(String id, String words) {
        String text = text();
        List<Details.Part> parts = new ArrayList<>(parts(id, text));
        int index = indexOf(id, parts);
        Details.Part old = parts.get(index);
        // A part that had no words was joined without a line break.
        boolean wasEmpty = old.start() == old.end() && !words.isEmpty();
        String before = text.substring(0, old.start());
        String after = text.substring(old.end());
        before += wasEmpty && !before.isEmpty() && !before.endsWith("\n") ? "\n" : "";
        after = (wasEmpty && !after.isEmpty() && !after.startsWith("\n") ? "\n" : "") + after;
        String changed = before + words + after;
        parts.set(index, new Details.Part(id, before.length(), before.length() + words.length(), old.files()));
        parts.subList(index + 1, parts.size()).replaceAll(later -> later.movedBy(changed.length() - text.length()));
        return new Content(MessageText.of(changed), files, details.with(parts));
    }

    /** This content without the words and files of a part that it {@link #holds}; empty if that is its only one. */
    public Optional<Content> without(String id) {
        if (details.parts().size() < 2) {
            return Optional.empty();
        }
        Content wordless = edited(id, "");
        List<Details.Part> parts = new ArrayList<>(wordless.details.parts());
        int index = indexOf(id, parts);
        int firstFile =
                parts.subList(0, index).stream().mapToInt(Details.Part::files).sum();
        List<StoredFile> kept = new ArrayList<>(files);
        kept.subList(firstFile, firstFile + parts.remove(index).files()).clear();
        return Optional.of(new Content(wordless.body, List.copyOf(kept), details.with(parts)));
    }

    private List<Details.Part> parts(String id, String text) {
        return details.parts().isEmpty()
                ? List.of(new Details.Part(id, 0, text.length(), files.size()))
                : details.parts();
    }

    private static int indexOf(String id, List<Details.Part> parts) {
        return parts.stream().map(Details.Part::id).toList().indexOf(id);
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
                && files.size() <= Limits.ATTACHMENTS
                && details.parts().size() <= Limits.PARTS;
    }

    /** The start of the text and the names of the files, on one line of at most this many code points, up to 200. */
    public String excerpt(int maxLength) {
        String names = files.stream().map(file -> " [" + file.name() + "]").collect(Collectors.joining());
        return Excerpts.oneLine(body.inMemory() + names, maxLength);
    }
}
