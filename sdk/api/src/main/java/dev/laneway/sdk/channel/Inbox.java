package dev.laneway.sdk.channel;

import java.io.IOException;
import java.util.List;

/** Where an {@link InboxChannel} stores what its platform pushes. Any thread may call these methods. */
public interface Inbox {
    /**
     * Stores the events in one commit, and blocks until that is done. It works from the call of
     * {@link ChannelAdapter#start} until {@link ChannelAdapter#stop} has returned, also while the queue is full. An interrupt
     * ends the wait, and the events may be stored all the same.
     *
     * <p>Each chat has a share of the inbox. If events of several chats are refused, those of one may still be taken.
     *
     * @throws IOException if none was stored, because the store cannot write or the inbox is full
     */
    void put(List<InboxEvent> events) throws IOException, InterruptedException;

    /** As {@link #put(List)}, for one event. */
    default void put(String chat, String payload) throws IOException, InterruptedException {
        put(List.of(new InboxEvent(chat, payload)));
    }
}
