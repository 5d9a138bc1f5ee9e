package dev.laneway.sdk.channel;

import java.io.IOException;
import java.util.List;

/**
 * A channel for a platform that pushes and never repeats, or that wants a quick confirmation. It puts each raw event into
 * {@link ChannelContext#inbox()} and then confirms it. The engine hands the event back to be parsed, fetches its files, and
 * keeps rule CHANNEL-3, across crashes and a replaced jar.
 *
 * <ul>
 *   <li><b>INBOX-1</b> An event is confirmed to the platform only after {@link Inbox#put} has returned, and before any of
 *       its files is fetched.
 *   <li><b>INBOX-2</b> {@link #parse} needs nothing but the event and a started channel: another instance parses it to the
 *       same messages, under the same ids.
 *   <li><b>INBOX-3</b> Events of one chat are put in the platform's order, under one {@link InboxEvent#chat()}.
 * </ul>
 */
public interface InboxChannel extends ChannelAdapter {
    /**
     * Says what a stored event holds; nothing if it is of no interest. Called between a start and a stop, for one event of
     * a chat at a time, and perhaps more than once for an event. It may block, for example to look up a name.
     *
     * @throws IOException if the platform could not be asked. The event is tried again for a while, and then set aside.
     * @throws Exception any other one sets the event aside, where an operator can see it and have it tried again
     */
    List<ChannelEvent> parse(InboxEvent event) throws Exception;
}
