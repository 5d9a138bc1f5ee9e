package dev.laneway.gateway.scaffold;

import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.core.Setup;
import dev.laneway.sdk.Caller;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.command.Command;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;

/** A command and a tool are named after their project. The engine itself is asked whether it would take the name. */
final class UsableNames {
    private UsableNames() {}

    static void check(Project project) {
        String name = project.name();
        if (project.kind() == PluginKind.COMMAND && !starts(Laneway.builder().command(name, new Placeholder()))) {
            throw new SetupException("/" + name + " cannot be a plugin's command. Its name is 2 to 32 small letters,"
                    + " and none that /help lists already: greet, for example.");
        }
        if (project.kind() == PluginKind.TOOL && !starts(Laneway.builder().tool(name, new Placeholder()))) {
            throw new SetupException("\"" + name + "\" cannot be a tool's name. Models take only letters, digits,"
                    + " dashes and underscores: word-count, for example.");
        }
    }

    private static boolean starts(LanewayBuilder engine) {
        try (Setup setup = engine.classLoader(ClassLoader.getPlatformClassLoader())
                .runtime(turn -> RunResult.done())
                .inspect()) {
            setup.activate(false);
            return true;
        } catch (SetupException refused) {
            return false;
        }
    }

    /** Only its name is in question, and it is never called. */
    private static final class Placeholder implements Command, Tool {
        @Override
        public String help() {
            return description();
        }

        @Override
        public String description() {
            return "Does nothing";
        }

        @Override
        public String run(Caller caller, String arguments) {
            return description();
        }

        @Override
        public ToolResult call(ToolCall call) {
            return ToolResult.of(description());
        }
    }
}
