package dev.laneway.core.message;

/**
 * A message as its sender sees it at one moment.
 *
 * @param position its place among the session's waiting messages, from one; zero if it has none
 * @param answer in the event that reports it answered: what its run wrote, or the reply to its command
 */
public record MessageStatus(Entry entry, int position, String answer) {
    public MessageStatus(Entry entry, int position) {
        this(entry, position, "");
    }

    public Message message() {
        return entry.message();
    }

    public MessageProgress progress() {
        return entry.progress();
    }

    public MessageState state() {
        return entry.state();
    }
}
