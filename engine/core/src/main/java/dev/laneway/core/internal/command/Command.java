package dev.laneway.core.internal.command;

import dev.laneway.core.internal.question.Response;
import dev.laneway.core.message.QueueOverride;
import org.jspecify.annotations.Nullable;

/** What a message's text asks for. */
public sealed interface Command {
    /**
     * Text for the agent.
     *
     * @param inline settings for this message alone
     * @param restricted whether they came from {@code /queue}, which in a group is for admins
     * @param capIgnored whether a cap below one was given
     */
    record Prompt(String text, QueueOverride inline, boolean restricted, boolean capIgnored) implements Command {
        public static Prompt plain(String text) {
            return new Prompt(text, QueueOverride.NONE, false, false);
        }
    }

    /** Stores settings for the session. */
    record Configure(QueueOverride settings, boolean capIgnored) implements Command {}

    record CancelOne(long number) implements Command {}

    /** A command that changes nothing and starts nothing. The reply names the fault and the valid forms. */
    record Invalid(String reply) implements Command {}

    /**
     * An answer to a run's question.
     *
     * @param question its id, if one was typed
     */
    record Answer(@Nullable String question, Response response) implements Command {}

    /** A plugin's command, before it has run. */
    record OfPlugin(String name, String arguments) implements Command {}

    /** A plugin's command, after it has run. */
    record Done(String reply) implements Command {}

    /** The commands that take no arguments. */
    enum Bare implements Command {
        SHOW_SETTINGS,
        RESET_SETTINGS,
        LIST,
        STOP,
        STATUS,
        NEW,
        HELP
    }
}
