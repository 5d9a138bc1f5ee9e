package dev.laneway.core.store;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.StoredReply;

/** One write. Each costs what it changes, and applying one twice is the same as applying it once. */
public sealed interface Change {
    record PutSession(SessionRecord session) implements Change {}

    /** Removes a session with its messages and replies. */
    record RemoveSession(String key) implements Change {}

    record AddMessage(Entry entry) implements Change {}

    /** Stores a message's new progress. */
    record MoveMessage(Entry entry) implements Change {}

    /** Stores a message's new content. */
    record AmendMessage(Message before, Message after) implements Change {}

    /** Adds to a message's trace. It takes effect after the commit's other changes, and does nothing without that message. */
    record AddStep(long number, TraceStep step) implements Change {}

    /** Removes the reply with this number, or the message if it has its outcome. */
    record RemoveItem(long number) implements Change {}

    record AddReply(StoredReply reply) implements Change {}

    record PutRun(RunRecord run) implements Change {}

    record RemoveRun(String session) implements Change {}

    /**
     * Remembers an id, and the number of the message that it brought. If the id is stored with another number the commit
     * is rejected, since two shards may each have read that it is new.
     */
    record MarkSeen(String key, long number, long at) implements Change {}

    /** Forgets at most this many of the oldest ids that were seen before a time. */
    record ForgetSeen(long before, int limit) implements Change {}

    /** Keeps a file that {@link Store#writeFile} has written. */
    record AddFile(String id) implements Change {}

    record RemoveFile(String id) implements Change {}

    /** Sets a value in a space: a small ordered map, such as a plugin's state or the outbox. */
    record PutValue(String space, String key, String value) implements Change {}

    record RemoveValue(String space, String key) implements Change {}

    /** Adds to a space's log, whose entries are numbered from zero without gaps. */
    record AppendLog(String space, long index, String entry) implements Change {}

    /**
     * Removes the logs that runtimes kept of a conversation, and moves their values to {@link Keys#ended}, where they stay
     * until each runtime has been told.
     */
    record EndConversation(String conversation) implements Change {
        /** What the names of the conversation's spaces begin with. */
        public String spaces() {
            return Keys.conversationSpace(conversation, "");
        }
    }
}
