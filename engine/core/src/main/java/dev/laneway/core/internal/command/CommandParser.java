package dev.laneway.core.internal.command;

import dev.laneway.core.internal.question.Response;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.sdk.channel.ChatCommand;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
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
            new ChatCommand("approve", "Say yes to the agent's question", true),
            new ChatCommand("deny", "Say no to the agent's question", true),
            new ChatCommand("choose", "Answer the agent's question with the number of a choice", true),
            new ChatCommand("help", "List the commands", false));

    /** Phones and editors put in no-break spaces, zero-width spaces and byte-order marks. */
    static final String SPACE = "[\\s\\p{Z}\\u200B\\uFEFF]";

    private static final Pattern START = Pattern.compile(
            SPACE + "*+/([a-z]{2,32})(?:@[\\w.-]++)?(?::?" + SPACE + "++|:?$)", Pattern.CASE_INSENSITIVE);

    private static final Pattern QUESTION_ID = Pattern.compile("(\\p{Alnum}{1,32})?" + SPACE + "*+");
    private static final Pattern CHOICE =
            Pattern.compile("(?:(\\p{Alnum}{1,32})" + SPACE + "++)?(\\d{1,9})" + SPACE + "*+");

    private CommandParser() {}

    /**
     * Reads a message's text.
     *
     * @param hasFiles whether files come with the text, which makes it a prompt even if no words follow a command
     */
    public static Command parse(String text, boolean hasFiles) {
        return parse(text, hasFiles, name -> false);
    }

    /** As {@link #parse(String, boolean)}, where plugins provide the commands that the predicate holds for. */
    public static Command parse(String text, boolean hasFiles, Predicate<String> isOfPlugin) {
        Matcher start = START.matcher(text);
        if (!start.lookingAt()) {
            return Command.Prompt.plain(text);
        }
        String rest = text.substring(start.end());
        String name = start.group(1).toLowerCase(Locale.ROOT);
        return switch (name) {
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
            case "approve" -> answer(name, rest, Response.APPROVE);
            case "deny" -> answer(name, rest, Response.DENY);
            case "choose" -> choice(rest);
            default -> isOfPlugin.test(name) ? new Command.OfPlugin(name, rest.strip()) : Command.Prompt.plain(text);
        };
    }

    /** The slash and the name that a command's text begins with. */
    public static String nameIn(String text) {
        Matcher start = START.matcher(text);
        return start.lookingAt() ? "/" + start.group(1) : "";
    }

    private static Command answer(String name, String rest, Response response) {
        Matcher id = QUESTION_ID.matcher(rest);
        return id.matches()
                ? new Command.Answer(id.group(1), response)
                : new Command.Invalid("Nothing changed. Send `/" + name + "` alone, or with the id of a question.");
    }

    private static Command choice(String rest) {
        Matcher choice = CHOICE.matcher(rest);
        return choice.matches()
                ? new Command.Answer(choice.group(1), new Response.Choose(Integer.parseInt(choice.group(2))))
                : new Command.Invalid(
                        "Nothing changed. Send `/choose N`, where N is the number of a choice, or `/choose <id> N`.");
    }

    private static Command inMode(Mode mode, String text, boolean hasFiles) {
        return text.isEmpty() && !hasFiles
                ? new Command.Invalid("/" + mode.id() + " needs a message: `/" + mode.id() + " <text>`.")
                : new Command.Prompt(text, QueueOverride.of(mode), false, false);
    }
}
