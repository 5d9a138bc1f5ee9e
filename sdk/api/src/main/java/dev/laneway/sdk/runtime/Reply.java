package dev.laneway.sdk.runtime;

import dev.laneway.sdk.Attachment;
import java.io.IOException;

/**
 * The answer of a turn, as Markdown. Text collects in a draft, which channels may show as it grows. What the draft
 * holds when the run is answered is the final message. A run that writes over 8,388,608 characters is aborted
 * and fails. Any thread may call these methods.
 */
public interface Reply {
    /** Adds to the draft. Never blocks. */
    void append(String text);

    /**
     * Replaces the draft, for an agent that starts its answer again; the empty text withdraws it. Text that was sent,
     * or written before a steer was confirmed, stays. Never blocks.
     */
    void replace(String text);

    /** Whether there is nothing to replace, as after a tool has asked a question, which sends the draft. Never blocks. */
    boolean isEmpty();

    /**
     * Delivers the draft now, as a message of its own, and begins a new one. Blocks until it is stored, in one commit
     * with the {@link ConversationState} written so far. A blank draft sends nothing.
     *
     * <p>Called between taking a {@link SteeringBatch} and confirming it, this also says that the answer to the run's
     * earlier messages is finished. Those then end as answered, even if the run is stopped or fails later.
     */
    void send() throws InterruptedException;

    /**
     * As {@link #send()}, with a file after the draft. The file is copied before this returns. If its path is a model's choice,
     * open it through {@code WorkspaceFiles}.
     *
     * <ul>
     *   <li><b>SEND-1</b> A file that the agent sends is passed on once, with its name and its bytes.
     *   <li><b>SEND-2</b> A file that cannot be sent does not fail the turn.
     *   <li><b>SEND-3</b> A path that a model chose is sent only if it leads to a file in the run's workspace, also once its
     *       links are followed.
     * </ul>
     *
     * @throws IOException if it cannot be read, is empty, is over {@link Attachment#MAX_BYTES}, or would take the run past 20
     *     files or 100 MiB; nothing is sent then
     * @throws InterruptedException if the run is aborted or over, in which case the file may or may not be sent
     */
    void sendFile(Attachment file) throws IOException, InterruptedException;
}
