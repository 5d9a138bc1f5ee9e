package dev.laneway.core.message;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One part of a reply. Parts are stored, so their components are part of the store's format. */
public sealed interface ReplyPart {
    /** Markdown. */
    record Text(String text) implements ReplyPart {}

    record File(StoredFile file) implements ReplyPart {}

    /**
     * Asks a person to approve or to choose.
     *
     * @param text the whole question as Markdown, with its choices and the commands that answer it
     */
    record Question(String id, String text, List<String> choices) implements ReplyPart {}

    static List<StoredFile> files(List<ReplyPart> parts) {
        List<StoredFile> files = new ArrayList<>(0);
        for (ReplyPart part : parts) {
            if (part instanceof File(StoredFile file)) {
                files.add(file);
            }
        }
        return files;
    }

    /** The parts as a chat that takes only text would show them. */
    static String asText(List<ReplyPart> parts) {
        if (parts.size() == 1 && parts.getFirst() instanceof Text(String text)) {
            return text;
        }
        return parts.stream()
                .map(part -> switch (part) {
                    case Text(String text) -> text;
                    case File(StoredFile file) -> "[" + file.name() + "]";
                    case Question question -> question.text();
                })
                .collect(Collectors.joining("\n\n"));
    }
}
