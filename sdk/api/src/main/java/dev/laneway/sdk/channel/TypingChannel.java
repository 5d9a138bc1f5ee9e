package dev.laneway.sdk.channel;

import dev.laneway.sdk.Route;
import java.time.Duration;

/**
 * A channel that can show that the agent is at work.
 *
 * <ul>
 *   <li><b>TYPING-1</b> {@link #typing} shows the indicator on the route, and posts no message.
 *   <li><b>TYPING-2</b> {@link #typingInterval} is longer than zero.
 * </ul>
 */
public interface TypingChannel extends ChannelAdapter {
    /** Shows the indicator. The engine renews it until the route has nothing waiting or running; a failure is ignored. */
    void typing(Route route) throws Exception;

    /** How often the indicator must be renewed. Read once after each start. */
    Duration typingInterval();
}
