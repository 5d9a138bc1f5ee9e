package dev.laneway.core.internal.plugin;

import static java.util.Objects.requireNonNullElse;

import dev.laneway.core.internal.command.CommandParser;
import dev.laneway.core.internal.config.JsonObjects;
import dev.laneway.core.internal.plugin.Declaration.DeclaredCommand;
import dev.laneway.core.internal.plugin.Declaration.DeclaredTool;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.command.Command;
import dev.laneway.sdk.tool.Tool;
import java.util.Map;
import java.util.regex.Pattern;
import org.pf4j.PluginRuntimeException;

/** Reads what a tool or a command says of itself, once, and refuses what no model or platform would take. */
final class Declarations {
    /** What the providers of models allow as a tool's name. */
    private static final Pattern TOOL_NAME = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    private static final Pattern COMMAND_NAME = Pattern.compile("[a-z]{2,32}");
    private static final Pattern HELP_LINE = Pattern.compile("[^\\v\\p{Cntrl}]{1,100}");

    private Declarations() {}

    static DeclaredTool of(String name, Tool tool) {
        require(
                TOOL_NAME.matcher(name).matches(),
                "a tool's id is its name for a model, so it may hold only letters, digits, dashes and underscores; give it one with @Named");
        String description = requireNonNullElse(tool.description(), "");
        require(!description.isBlank(), "its description is blank (TOOL-1)");
        String schema = requireNonNullElse(tool.inputSchema(), "");
        Map<String, Object> members;
        try {
            members = JsonObjects.parse(schema);
        } catch (IllegalArgumentException malformed) {
            throw new PluginRuntimeException("its input schema is no JSON object (TOOL-1): " + malformed.getMessage());
        }
        require("object".equals(members.get("type")), "its input schema does not say \"type\": \"object\" (TOOL-1)");
        return new DeclaredTool(name, description, schema);
    }

    static DeclaredCommand of(String name, Command command) {
        require(
                COMMAND_NAME.matcher(name).matches(),
                "a command's id is its name in a chat, so it must be 2 to 32 small letters; give it one with @Named");
        require(
                CommandParser.COMMANDS.stream().noneMatch(own -> own.name().equals(name)),
                "/" + name + " is one of the engine's commands; give it another id with @Named");
        String help = requireNonNullElse(command.help(), "");
        require(
                !help.isBlank() && HELP_LINE.matcher(help).matches(),
                "its help must be one line of 1 to 100 characters (COMMAND-1)");
        return new DeclaredCommand(new ChatCommand(name, help, command.takesArguments()), command.isForAdmins());
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new PluginRuntimeException(problem);
        }
    }
}
