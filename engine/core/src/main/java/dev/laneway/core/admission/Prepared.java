package dev.laneway.core.admission;

import dev.laneway.core.command.Command;
import dev.laneway.core.command.CommandParser;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.StoredFile;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.InboundMessage;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A submission with everything done that can be done off the commit loop: its command read and its files fetched.
 *
 * @param files the bytes of each of the content's files
 * @param problem the limit that it is past, if any; it then has no content
 */
record Prepared(
        Submission submission,
        Command command,
        Content content,
        List<byte[]> files,
        @Nullable String problem) {
    private static final int QUOTE_LENGTH = 2000;
    private static final int NOTE_LENGTH = 1000;

    /** Fetches attachments, so it may block. */
    static Prepared of(Submission submission) throws IOException {
        if (submission.text.length() > Limits.TEXT_BYTES
                || Content.of(submission.text).textBytes() > Limits.TEXT_BYTES) {
            return refused(submission, "its text is over the limit of 1 MiB");
        }
        if (submission.attachments.size() > Limits.ATTACHMENTS) {
            return refused(submission, "it has over " + Limits.ATTACHMENTS + " attachments");
        }
        Command command = CommandParser.parse(submission.text, !submission.attachments.isEmpty());
        if (!(command instanceof Command.Prompt prompt)) {
            return new Prepared(submission, command, Content.of(submission.text), List.of(), null);
        }
        // A quote alone is a forward, unless it only accompanies something that could not be read.
        boolean forward = submission.quote != null && submission.unsupported == null;
        // An album's caption is on one part, and the agent must learn what the others held.
        boolean missingPart = submission.album != null && submission.unsupported != null;
        if (prompt.text().isBlank() && submission.attachments.isEmpty() && !forward && !missingPart) {
            return refused(
                    submission, submission.unsupported == null ? "it is empty" : cannotRead(submission.unsupported));
        }
        List<StoredFile> described = new ArrayList<>();
        List<byte[]> files = new ArrayList<>();
        int room = Limits.ATTACHMENT_BYTES;
        for (Attachment attachment : submission.attachments) {
            byte[] bytes;
            try (InputStream in = attachment.open()) {
                bytes = in.readNBytes(room + 1);
            }
            room -= bytes.length;
            if (room < 0) {
                return refused(submission, "its attachments are over the limit of 20 MiB");
            }
            files.add(bytes);
            described.add(new StoredFile(
                    UUID.randomUUID().toString(),
                    Excerpts.oneLine(attachment.name(), 255),
                    attachment.isPdf() ? Attachment.PDF : Excerpts.oneLine(attachment.mediaType(), 255),
                    bytes.length));
        }
        String text = withNote(quoted(submission.quote) + prompt.text(), submission.leftOut);
        return new Prepared(
                submission, command, new Content(text, List.copyOf(described), submission.album), files, null);
    }

    static String cannotRead(String what) {
        return "this bot cannot read " + Excerpts.oneLine(what, 200);
    }

    private static Prepared refused(Submission submission, String problem) {
        return new Prepared(submission, Command.Prompt.plain(""), Content.of(""), List.of(), problem);
    }

    private static String withNote(String text, List<String> leftOut) {
        if (leftOut.isEmpty()) {
            return text;
        }
        // A file's name is the sender's choice, so it must not be able to close the note.
        String names = Excerpts.oneLine(String.join("; ", leftOut).replaceAll("[\\[\\]]", " "), NOTE_LENGTH);
        return (text.isEmpty() ? "" : text + "\n\n") + "[Left out of this message, so you cannot see it: " + names
                + "]";
    }

    private static String quoted(InboundMessage.@Nullable Quote quote) {
        return quote == null
                ? ""
                : "> " + Excerpts.oneLine(quote.senderName(), 64) + ": " + Excerpts.oneLine(quote.text(), QUOTE_LENGTH)
                        + "\n\n";
    }
}
