package dev.laneway.sdk.command;

import dev.laneway.sdk.Caller;
import java.time.Duration;

/**
 * A chat command, named by the extension's id. That must be 2 to 32 small letters, and not the name of one of the engine's
 * commands. It is listed in {@code /help} and in the platforms' menus, and does not wait behind a run.
 *
 * <ul>
 *   <li><b>COMMAND-1</b> {@link #help} is one line of at most 100 characters, and not blank.
 *   <li><b>COMMAND-2</b> {@link #run} gives a reply that is not blank, whatever the arguments are.
 *   <li><b>COMMAND-3</b> It may be called for many people at the same time.
 *   <li><b>COMMAND-4</b> It ends soon after its thread is interrupted.
 * </ul>
 */
public interface Command {
    /** How long the engine waits for a command. */
    Duration TIME_LIMIT = Duration.ofSeconds(30);

    /** Read once. */
    String help();

    /** Whether text may follow the name. Read once. */
    default boolean takesArguments() {
        return false;
    }

    /** Whether only admins may use it. If not, anybody who is let in may. Read once. */
    default boolean isForAdmins() {
        return true;
    }

    /**
     * Gives the reply, as Markdown. Called on a virtual thread, and may block for up to {@link #TIME_LIMIT}. A message that
     * is delivered twice runs once, unless the first run's reply could not be stored.
     *
     * @param arguments the text after the name, without the spaces around it
     * @throws Exception the sender learns only that the command failed, and the log has the cause
     */
    String run(Caller caller, String arguments) throws Exception;
}
