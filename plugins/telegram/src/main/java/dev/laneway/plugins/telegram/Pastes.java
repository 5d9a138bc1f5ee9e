package dev.laneway.plugins.telegram;

import com.pengrad.telegrambot.model.Message;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the parts into which Telegram's apps split a long text. Nothing marks them, but every part except the last is
 * long, and the next one follows at once. Asking about a message again gives the same answer.
 */
final class Pastes {
    /** Telegram Desktop cuts anywhere past half of the limit of 4,096, and then trims the part. */
    private static final int SHORTEST_CUT_PART = 2000;

    private static final int LONGEST_GAP_SECONDS = 2;
    private static final int REMEMBERED = 1000;

    private final SequencedMap<Writer, Paste> latest = new LinkedHashMap<>();

    /** The number of the first part, or nothing if the message is neither a later part nor long enough for a first. */
    synchronized @Nullable Integer firstPart(Message message) {
        if (message.text() == null || message.from() == null || message.forwardOrigin() != null) {
            return null;
        }
        Writer writer = new Writer(
                message.chat().id(),
                message.from().id(),
                Boolean.TRUE.equals(message.isTopicMessage()) ? message.messageThreadId() : 0);
        int number = message.messageId();
        boolean cut = message.text().length() >= SHORTEST_CUT_PART;
        Paste paste = latest.get(writer);
        if (paste != null && number <= paste.last()) {
            return number >= paste.first() ? paste.first() : null;
        }
        int first = paste != null && paste.open() && message.date() - paste.date() <= LONGEST_GAP_SECONDS
                ? paste.first()
                : number;
        if (first == number && !cut) {
            return null;
        }
        latest.putLast(writer, new Paste(first, number, message.date(), cut));
        if (latest.size() > REMEMBERED) {
            latest.pollFirstEntry();
        }
        return first;
    }

    private record Writer(long chat, long user, long topic) {}

    private record Paste(int first, int last, int date, boolean open) {}
}
