package dev.laneway.core.internal.admission;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.ReadableFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a message held that its agent does not get. The agent is told each thing, and the sender each kind. */
final class LeftOut {
    private static final int NOTE_LENGTH = 1000;
    private static final Pattern FILE_NOTE = Pattern.compile("(?s).* \\((.*)\\)");

    private final List<String> notes = new ArrayList<>(0);
    private final List<String> kinds = new ArrayList<>(0);

    void addAllOf(InboundMessage message) {
        notes.addAll(message.leftOut());
        message.unsupported().ifPresent(kinds::add);
    }

    void add(Attachment file, String kind) {
        notes.add(note(file, kind));
        if (!kinds.contains(kind)) {
            kinds.add(kind);
        }
    }

    /** The sender did not send it, so only the agent is told. */
    void addQuoted(Attachment file) {
        notes.add(note(file, "a file of the quoted message"));
    }

    /** Takes back what the channel said of its other files, since a filter may have made something of them. */
    void forget(List<Attachment> otherFiles) {
        otherFiles.forEach(file -> notes.remove(note(file, ReadableFiles.OTHER_FILES)));
        if (!otherFiles.isEmpty() && kinds.remove(ReadableFiles.OTHER_FILES) && !notes.isEmpty()) {
            Matcher ofFile = FILE_NOTE.matcher(notes.getLast());
            kinds.add(ofFile.matches() ? ofFile.group(1) : notes.getLast());
        }
    }

    Optional<String> kinds() {
        return kinds.isEmpty() ? Optional.empty() : Optional.of(String.join(", or ", kinds));
    }

    String notedAfter(String text) {
        if (notes.isEmpty()) {
            return text;
        }
        return (text.isEmpty() ? "" : text + "\n\n") + "[Left out of this message, so you cannot see it: "
                + Draft.inBrackets(String.join("; ", notes), NOTE_LENGTH) + "]";
    }

    private static String note(Attachment file, String kind) {
        return file.name() + " (" + kind + ")";
    }
}
