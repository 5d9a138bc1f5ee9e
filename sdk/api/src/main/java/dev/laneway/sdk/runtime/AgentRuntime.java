package dev.laneway.sdk.runtime;

import java.time.Duration;

/**
 * Runs an agent's turns. One instance serves every session; the engine gives a conversation one run at a time. To take
 * messages in the middle of a turn, implement {@link SteerableRuntime}.
 *
 * <ul>
 *   <li><b>RUN-1</b> {@link #run} ends with a result, and the turn's reply is complete by then: nothing is written
 *       afterwards.
 *   <li><b>RUN-2</b> Turns of different conversations run at the same time, and share no text.
 *   <li><b>RUN-3</b> An aborted run returns or throws within {@link #ABORT_GRACE}, also if it was aborted before it
 *       began.
 *   <li><b>RUN-4</b> After an aborted run, the conversation's next turn works.
 *   <li><b>RUN-5</b> Every {@link Activity} that a run opens is closed before the run ends.
 *   <li><b>RUN-6</b> {@link #close} may be called twice, and before any run.
 *   <li><b>RUN-7</b> A run that throws {@link NotNowException} has sent nothing about the outage. The turn that resumes
 *       it is answered once the provider is back, however often it was put off.
 * </ul>
 */
@FunctionalInterface
public interface AgentRuntime extends AutoCloseable {
    /** How long an aborted run keeps its lanes. After that, whatever it writes or stores is discarded. */
    Duration ABORT_GRACE = Duration.ofSeconds(10);

    /**
     * Runs one turn to its end. Called on a thread of the run's own, and may block for as long as the turn
     * takes. An abort interrupts that thread.
     *
     * @throws NotNowException if the agent's provider is out of service for now, so that the messages should wait
     * @throws CannotAnswerException if the sender can mend what is wrong, and should be told how
     * @throws Exception any other one fails the turn's messages. The sender learns only that it failed, and the log
     *     has the cause; return {@link RunResult#failed} to tell an admin more.
     */
    RunResult run(Turn turn) throws Exception;

    /** Ends child processes and connections. Called when no run is left, or when the engine has given up on them. */
    @Override
    default void close() {}
}
