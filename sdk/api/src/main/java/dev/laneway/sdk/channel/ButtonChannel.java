package dev.laneway.sdk.channel;

/**
 * A channel that can put buttons under a message. On any other, people answer a question with a command.
 *
 * <ul>
 *   <li><b>BUTTON-1</b> Each of {@link OutboundMessage#buttons()} is shown, in order.
 *   <li><b>BUTTON-2</b> A press arrives as a message on the question's route, from the person who pressed, with the
 *       button's command as its text. Each press has an id of its own.
 * </ul>
 */
public interface ButtonChannel extends ChannelAdapter {
    /** The most buttons under one message. A question with more answers is sent without any. Read once after each start. */
    int maxButtons();
}
