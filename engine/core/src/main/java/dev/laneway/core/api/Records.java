package dev.laneway.core.api;

import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.SessionSummary;
import java.util.List;
import java.util.Optional;

/**
 * What is kept of the past: why a message went as it did, a session's whole history, and the means to erase it. A
 * channel's sender is the same person on all of that channel's accounts.
 */
public interface Records {
    /** Empty if no message has this number, or it has been deleted. */
    Optional<Trace> trace(long number);

    /** A sender's last messages, newest first. */
    List<Trace> traces(String channel, String senderId, int limit);

    /** What a sender sent that was never admitted, latest first. */
    List<TurnedAway> turnedAway(String channel, String senderId);

    /**
     * Sessions by a search, most recently answered first. Each word must be in a session's key after the prefix, or in the
     * name or id of whoever last wrote in it. Case and accents do not count, and no words find every session.
     *
     * @param keyPrefixes what the keys may begin with; they must not overlap
     */
    default List<SessionSummary> find(List<String> keyPrefixes, String words, int offset, int limit) {
        return find(keyPrefixes, words, true, offset, limit);
    }

    /**
     * As {@link #find(List, String, int, int)}.
     *
     * @param withTasks if not, the session of a background task is left out unless a person has written in it
     */
    List<SessionSummary> find(List<String> keyPrefixes, String words, boolean withTasks, int offset, int limit);

    /** The session with exactly this key. */
    Optional<SessionSummary> summary(String session);

    /**
     * The first messages and replies of a session with a number above {@code after}, of earlier conversations too.
     *
     * @param characters once the items hold this much text, no later one is read
     */
    List<HistoryItem> export(String session, long after, int limit, long characters);

    /**
     * Cancels a session's work, and deletes all that is kept of it and of its subagents. It blocks until the store has
     * been written anew, during which nothing is committed. If it fails, calling it again finishes it. Otherwise a key
     * that matches nothing changes nothing. Runtimes that have not been built cannot delete their own files, so on an
     * engine that is only opened, activate them first.
     */
    Erased erase(String session);

    /**
     * As {@link #erase}, for each session in which the sender has written, except that other people's messages stay.
     */
    Erased eraseSender(String channel, String senderId);

    /**
     * What an erasure did.
     *
     * @param sessions those that it deleted from, with subagents' sessions
     * @param remaining those of them that still have messages: other people's, or newer ones
     * @param warnings a sentence for each thing that may still hold some of the text
     */
    record Erased(List<String> sessions, List<String> remaining, long messages, long replies, List<String> warnings) {}
}
