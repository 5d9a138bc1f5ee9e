package dev.laneway.sdk.filter;

import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Caller;
import java.util.List;

/**
 * What a filter sees of a message or a reply.
 *
 * @param text all that the other side would read, with anything that is quoted or forwarded
 * @param attachments files of any type. Those of a message that no agent can read are left out after the last filter.
 */
public record FilteredMessage(Caller caller, String text, List<Attachment> attachments) {
    public FilteredMessage {
        requireNonNull(caller, "caller");
        requireNonNull(text, "text");
        attachments = List.copyOf(attachments);
    }

    public FilteredMessage withText(String newText) {
        return new FilteredMessage(caller, newText, attachments);
    }

    public FilteredMessage withAttachments(List<Attachment> newAttachments) {
        return new FilteredMessage(caller, text, newAttachments);
    }
}
