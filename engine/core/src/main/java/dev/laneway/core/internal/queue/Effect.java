package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.RunId;
import java.util.List;

/** What the shell must do, in order, once a transition is stored. */
public sealed interface Effect {
    /** Ask for the session's lane and then those of this message, and answer with {@link SessionEvent.LanesGranted}. */
    record ClaimLanes(Message first) implements Effect {}

    /** Give up the lanes, held or asked for. Whatever the run that held them does from now on is discarded. */
    record ReleaseLanes() implements Effect {}

    /** Start the run, or resume it. */
    record Launch(Run run) implements Effect {}

    /** Hand the run these messages. No messages means that it asked and nothing is pending. */
    record Offer(RunId run, List<Message> messages) implements Effect {}

    /** Tell the run's thread to stop. */
    record Abort(RunId run) implements Effect {}

    /** The run's thread has returned, and the run waits to be resumed. */
    record Deferred(RunId run, Reason reason) implements Effect {}

    /** The run's messages are about to get this outcome. */
    record Concluded(RunId run, Message lead, MessageState outcome, Reason reason) implements Effect {}

    /** Tell whoever listens where a message stands. */
    record Report(MessageStatus status) implements Effect {}

    /** Messages have left the queue, so the others have moved up. */
    record QueueMoved() implements Effect {}
}
