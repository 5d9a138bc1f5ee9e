package dev.laneway.core.internal.admission;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.internal.command.Command;
import dev.laneway.core.internal.command.CommandParser;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Placement;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.InboundMessage;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A submission with everything done that can be done off the commit loop: its command read and its files in the store.
 *
 * @param isLimited whether it is an owner's who is not an admin, and so is held to a share and to {@code maxCap}
 * @param unsupported what it held that could not be read, if anything
 * @param problem the limit that it is past, if any; it then has no content
 */
public record Prepared(
        String session,
        String id,
        Origin origin,
        Requester requester,
        boolean isLimited,
        @Nullable Mode mode,
        Placement placement,
        @Nullable String unsupported,
        Command command,
        Content content,
        @Nullable String problem) {
    private static final int QUOTE_LENGTH = 2000;
    private static final int NOTE_LENGTH = 1000;

    /** Fetches attachments, so it may block. They go straight to the store, and only their ids go on to the commit. */
    public static Prepared of(Submission from, Store store) throws IOException {
        String text = from.text();
        Content whole = Content.of(text.length() > Limits.TEXT_BYTES ? "" : text);
        if (text.length() > Limits.TEXT_BYTES || whole.textBytes() > Limits.TEXT_BYTES) {
            return refused(from, "its text is over the limit of 1 MiB");
        }
        if (from.attachments().size() > Limits.ATTACHMENTS) {
            return refused(from, "it has over " + Limits.ATTACHMENTS + " attachments");
        }
        Command command = CommandParser.parse(text, !from.attachments().isEmpty());
        if (!(command instanceof Command.Prompt prompt)) {
            return of(from, command, whole, null);
        }
        Optional<InboundMessage> inbound = from.inbound();
        Optional<InboundMessage.Quote> quote = inbound.flatMap(InboundMessage::quote);
        Optional<String> unsupported = inbound.flatMap(InboundMessage::unsupported);
        Optional<String> album = inbound.flatMap(InboundMessage::album);
        // A quote alone is a forward, unless it only accompanies something that could not be read.
        boolean forward = quote.isPresent() && unsupported.isEmpty();
        // An album's caption is on one part, and the agent must learn what the others held.
        boolean missingPart = album.isPresent() && unsupported.isPresent();
        if (prompt.text().isBlank() && from.attachments().isEmpty() && !forward && !missingPart) {
            return refused(from, unsupported.map(Prepared::cannotRead).orElse("it is empty"));
        }
        String written = withNote(
                quote.map(Prepared::quoted).orElse("") + prompt.text(),
                inbound.map(InboundMessage::leftOut).orElse(List.of()));
        return write(from.attachments(), store)
                .map(files -> of(from, command, new Content(written, files, album.orElse(null)), null))
                .orElseGet(() -> refused(from, "its attachments are over the limit of 20 MiB"));
    }

    /** An id is unique within its channel, account and chat. */
    public static String seenKey(Route route, String id) {
        return Keys.join(route.channel(), route.account(), route.chat(), id);
    }

    public String seenKey() {
        return seenKey(route(), id);
    }

    public boolean isCommand() {
        return !(command instanceof Command.Prompt);
    }

    Route route() {
        return origin.route();
    }

    static String cannotRead(String what) {
        return "this bot cannot read " + Excerpts.oneLine(what, 200);
    }

    /** Empty if they are too large together. Unless all are written, none stays. */
    private static Optional<List<StoredFile>> write(List<Attachment> attachments, Store store) throws IOException {
        List<StoredFile> files = new ArrayList<>();
        long room = Limits.ATTACHMENT_BYTES;
        boolean isWhole = false;
        try {
            for (Attachment attachment : attachments) {
                String id = UUID.randomUUID().toString();
                String type = attachment.isPdf() ? Attachment.PDF : Excerpts.oneLine(attachment.mediaType(), 255);
                try (InputStream in = attachment.open()) {
                    files.add(new StoredFile(
                            id, Excerpts.oneLine(attachment.name(), 255), type, store.writeFile(id, in, room)));
                }
                room -= files.getLast().size();
                if (room < 0) {
                    return Optional.empty();
                }
            }
            isWhole = true;
            return Optional.of(List.copyOf(files));
        } finally {
            if (!isWhole) {
                files.forEach(file -> store.discardFile(file.id()));
            }
        }
    }

    private static Prepared refused(Submission from, String problem) {
        return of(from, Command.Prompt.plain(""), Content.of(""), problem);
    }

    private static Prepared of(Submission from, Command command, Content content, @Nullable String problem) {
        return new Prepared(
                from.session(),
                from.id(),
                from.origin(),
                from.requester(),
                from.isLimited(),
                from.mode().orElse(null),
                from.placement(),
                from.inbound().flatMap(InboundMessage::unsupported).orElse(null),
                command,
                content,
                problem);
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

    private static String quoted(InboundMessage.Quote quote) {
        return "> " + Excerpts.oneLine(quote.senderName(), 64) + ": " + Excerpts.oneLine(quote.text(), QUOTE_LENGTH)
                + "\n\n";
    }
}
