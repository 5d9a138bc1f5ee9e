package dev.laneway.core.internal.command;

import dev.laneway.core.message.Mode;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.sdk.channel.ChatCommand;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a command at the start of a message. Anything else, an unknown slash word too, is text for the agent. */
public final class CommandParser {
    /** The commands, as menus list them. */
    public static final List<ChatCommand> COMMANDS = List.of(
            new ChatCommand("queue", "Show or change what happens to messages sent while the agent works", true),
            new ChatCommand("steer", "Add this text to the run in progress", true),
            new ChatCommand("followup", "Run this text as a later turn of its own", true),
            new ChatCommand("stop", "Stop the run and cancel your waiting messages", false),
            new ChatCommand("status", "Show what this session is doing", false),
            new ChatCommand("new", "Stop and start a fresh conversation", false),
            new ChatCommand("help", "List the commands", false));

    /** Phones and editors put in no-break spaces, zero-width spaces and byte-order marks. */
    static final String SPACE = "[\\s\\p{Z}\\u200B\\uFEFF]";

    private static final Pattern START = Pattern.compile(
            SPACE + "*+/([a-z]{3,8})(?:@[\\w.-]++)?(?::?" + SPACE + "++|:?$)", Pattern.CASE_INSENSITIVE);

    private CommandParser() {}

    /**
     * Reads a message's text.
     *
     * @param hasFiles whether files come with the text, which makes it a prompt even if no words follow a command
     */
    public static Command parse(String text, boolean hasFiles) {
        Matcher start = START.matcher(text);
        if (!start.lookingAt()) {
            return Command.Prompt.plain(text);
        }
        String rest = text.substring(start.end());
        return switch (start.group(1).toLowerCase(Locale.ROOT)) {
            case "queue" -> new QueueArguments(rest).parse(hasFiles);
            case "steer" -> inMode(Mode.STEER, rest, hasFiles);
            case "followup" -> inMode(Mode.FOLLOWUP, rest, hasFiles);
            case "stop" -> Command.Bare.STOP;
            case "status" -> Command.Bare.STATUS;
            case "help" -> Command.Bare.HELP;
            case "new" ->
                rest.isEmpty()
                        ? Command.Bare.NEW
                        : new Command.Invalid("/new takes no text, so nothing changed. Send /new, then your message.");
            default -> Command.Prompt.plain(text);
        };
    }

    private static Command inMode(Mode mode, String text, boolean hasFiles) {
        return text.isEmpty() && !hasFiles
                ? new Command.Invalid("/" + mode.id() + " needs a message: `/" + mode.id() + " <text>`.")
                : new Command.Prompt(text, QueueOverride.of(mode), false, false);
    }
}
