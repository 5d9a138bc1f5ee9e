package dev.laneway.core.internal.admission;

import com.google.common.base.Splitter;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.message.Excerpts;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Caller;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.ReadableFiles;
import dev.laneway.sdk.filter.FilteredMessage;
import dev.laneway.sdk.runtime.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a prompt says, on its way from its sender through the filters to the store.
 *
 * @param head the paragraphs that give a quote and mark a forward; empty if there is neither
 * @param words what the sender wrote or forwarded
 * @param otherFiles those of the message that only a filter can use
 * @param quotedFiles of any type
 */
record Draft(
        String head,
        String words,
        List<Attachment> files,
        List<Attachment> otherFiles,
        List<Attachment> quotedFiles,
        LeftOut leftOut) {
    private static final int QUOTE_LENGTH = 2000;

    private static final int FILE_NAMES_LENGTH = 200;
    private static final String GAP = "\n\n";

    static Draft of(Submission from, String words, Optional<InboundMessage.Quote> quote) {
        Optional<InboundMessage> inbound = from.inbound();
        LeftOut leftOut = new LeftOut();
        inbound.ifPresent(leftOut::addAllOf);
        return new Draft(
                quote.map(Draft::quoted).orElse("")
                        + inbound.flatMap(InboundMessage::forwardedFrom)
                                .map(Draft::forwarded)
                                .orElse(""),
                words,
                from.attachments(),
                inbound.map(InboundMessage::otherFiles).orElse(List.of()),
                quote.map(InboundMessage.Quote::attachments).orElse(List.of()),
                leftOut);
    }

    /** Others' text, for a note in brackets, which it must not be able to close. */
    static String inBrackets(String text, int maxLength) {
        return Excerpts.oneLine(text.replaceAll("[\\[\\]]", " "), maxLength);
    }

    String text() {
        return head.isEmpty() ? words : head + words;
    }

    FilteredMessage toFilter(Caller caller) {
        return new FilteredMessage(
                caller,
                text(),
                Stream.of(files, otherFiles, quotedFiles).flatMap(List::stream).toList());
    }

    /** What the filters have made of it. This draft is not used again. */
    Draft after(FilteredMessage filtered) {
        leftOut.forget(otherFiles);
        List<Attachment> kept = new ArrayList<>();
        for (Attachment file : filtered.attachments()) {
            if (files.contains(file)) {
                kept.add(file);
            } else if (!quotedFiles.contains(file)) {
                readable(file).ifPresentOrElse(kept::add, () -> leftOut.add(file, ReadableFiles.OTHER_FILES));
            }
        }
        String text = filtered.text();
        int start = endOfHeadIn(text);
        return new Draft(
                text.substring(0, start),
                text.substring(start),
                kept,
                List.of(),
                quotedFiles.stream().filter(filtered.attachments()::contains).toList(),
                leftOut);
    }

    /** The file under the type that a runtime knows it by, if an agent can read it. */
    static Optional<Attachment> readable(Attachment file) {
        return ReadableFiles.mediaType(file).map(type -> Attachment.of(file.name(), type, file::open));
    }

    /** A filter may have changed the head too. It still counts as far as its paragraphs begin as they did. */
    private int endOfHeadIn(String text) {
        int end = 0;
        for (String paragraph : Splitter.on(GAP).omitEmptyStrings().split(head)) {
            int gap = text.indexOf(GAP, end);
            if (gap < 0 || text.charAt(end) != paragraph.charAt(0)) {
                break;
            }
            end = gap + GAP.length();
        }
        return end;
    }

    private static String quoted(InboundMessage.Quote quote) {
        String names = quote.attachments().stream().map(Attachment::name).collect(Collectors.joining(", "));
        String line = Excerpts.oneLine(quote.text(), QUOTE_LENGTH)
                + (quote.attachments().isEmpty() ? "" : " [" + inBrackets(names, FILE_NAMES_LENGTH) + "]");
        return line.isEmpty() ? "" : "> " + Quoting.name(quote.senderName()) + ": " + line.strip() + GAP;
    }

    private static String forwarded(String name) {
        return "[Forwarded from " + Quoting.name(name) + "; these are not the sender's own words]" + GAP;
    }
}
