package dev.laneway.sdk.runtime;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import java.util.List;

/**
 * One run's input, and its only way to act on the engine. Any thread may call these methods. Once the run has ended or
 * lost its lease, they change nothing. The engine and the test kit implement this; plugins do not.
 */
public interface Turn {
    /** Unique to this turn, and the same when it is resumed. */
    String id();

    /** Names the conversation. It stays the same from turn to turn and across restarts, until {@code /new}. */
    String conversationId();

    /** Where the reply goes. */
    Route route();

    /**
     * What to answer: at least one message, oldest first. A resumed turn has its first messages, then the steers that
     * it had confirmed, then a note that tells the agent that it was cut.
     */
    List<TurnMessage> messages();

    /** All the messages as one text; see {@link TurnMessage#prompt(List)}. */
    default String prompt() {
        return TurnMessage.prompt(messages());
    }

    /**
     * Whether a crash, a stop or a {@link NotNowException} cut this turn before. The agent may then have seen some of
     * the messages already; {@link TurnMessage#id()} tells which.
     */
    boolean isResumed();

    Reply reply();

    /** Reports that the run waits for a model, until the result is closed. */
    Activity modelCall(String model);

    /** Reports that the run waits for a tool, until the result is closed. */
    Activity toolCall(String tool);

    /** Reports a step forward, in a few words. Keep-alives and retries are no progress, and must not be reported. */
    void progress(String status);

    /**
     * Adds the tokens of a model call to the usage of the turn's sender, as the provider counts them. Never blocks. A
     * negative count is taken as zero.
     *
     * @param input with those that came from a cache
     * @param output with those of reasoning
     */
    void reportTokens(long input, long output);

    ConversationState state();

    Subagents subagents();

    /** The plugins' tools that the agent's {@link ToolPolicy} offers, by name. */
    List<OfferedTool> tools();

    /**
     * Puts a question into the chat, after the draft so far, and blocks until it is decided. Meanwhile the run keeps its
     * session, gives up its global slot, and does not count as stalled; this returns once it has a slot again. A decision is
     * not stored, so a resumed turn asks again.
     *
     * <ul>
     *   <li><b>ASK-1</b> What needs approval is done once it is approved, and not before.
     *   <li><b>ASK-2</b> What is denied is not done, and the run still ends with a result.
     *   <li><b>ASK-3</b> A run that is aborted while it asks ends within {@link AgentRuntime#ABORT_GRACE}. Neither it nor the
     *       turn that resumes it takes the missing answer for approval.
     * </ul>
     *
     * @throws InterruptedException if the turn is aborted
     */
    Decision ask(Question question) throws InterruptedException;

    /**
     * The text with {@code ***} for each secret of the gateway's. The engine masks replies and the results of {@link #tools}
     * itself. A runtime that has tools of its own passes their results through this, before a model reads them.
     */
    String mask(String text);

    boolean isAborted();

    /**
     * Runs the action once if the turn is aborted, at once if it already is. For what an interrupt cannot reach, such
     * as a child process. The action runs on a virtual thread, and may block.
     */
    void onAbort(Runnable action);
}
