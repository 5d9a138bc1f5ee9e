package dev.laneway.sdk.filter;

/**
 * A filter that also sees each message of an agent's answer, before it is stored or sent. While one is listed, answers are
 * not streamed, since a preview would show what the filter has not seen.
 */
public interface ReplyFilter extends Filter {
    /** As {@link #onMessage}, for a reply to the caller. In place of a refused reply, the chat gets a notice. */
    FilterResult onReply(FilteredMessage reply) throws Exception;
}
