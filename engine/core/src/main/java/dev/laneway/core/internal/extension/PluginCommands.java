package dev.laneway.core.internal.extension;

import dev.laneway.core.internal.command.CommandParser;
import dev.laneway.core.internal.plugin.Declaration.DeclaredCommand;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.plugin.Extensions.Pinned;
import dev.laneway.core.message.Limits;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Caller;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.command.Command;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The chat commands that plugins provide. */
@Singleton
public final class PluginCommands {
    private static final Logger LOG = LoggerFactory.getLogger(PluginCommands.class);

    private final Extensions extensions;
    private final Timekeeper time;
    private final Threads threads;
    private final Masking masking;

    @Inject
    PluginCommands(Extensions extensions, Timekeeper time, Threads threads, Masking masking) {
        this.masking = masking;
        this.extensions = extensions;
        this.time = time;
        this.threads = threads;
    }

    public boolean has(String name) {
        return extensions.commands().stream()
                .anyMatch(command -> command.listed().name().equals(name));
    }

    /** The engine's commands, and then the plugins'. */
    public List<ChatCommand> menu() {
        return Stream.concat(
                        CommandParser.COMMANDS.stream(),
                        extensions.commands().stream().map(DeclaredCommand::listed))
                .toList();
    }

    /** The lines that {@code /help} ends with, each after a line break. */
    public String help() {
        return extensions.commands().stream()
                .map(command -> "\n- `/" + command.listed().name() + "`" + (command.isForAdmins() ? " (admins)" : "")
                        + ": " + command.listed().description())
                .collect(Collectors.joining());
    }

    /** Blocks, and gives the reply. */
    public String run(String name, Caller caller, String arguments) throws InterruptedException {
        Pinned<Command> pinned = extensions.command(name).orElse(null);
        if (pinned == null) {
            return "/" + name + " is no longer available.";
        }
        // The pinned version says who may use it, so that a replacement never runs under its predecessor's rule.
        Optional<String> objection =
                objection((DeclaredCommand) pinned.extension().declaration().orElseThrow(), caller, arguments);
        if (objection.isPresent()) {
            pinned.pin().close();
            return objection.get();
        }
        try {
            return new PluginCall<String>(time, threads, Command.TIME_LIMIT)
                    .run(pinned, command -> masking.of(checked(command.run(caller, arguments))));
        } catch (ExecutionException failure) {
            LOG.warn(
                    "The command /{} of the plugin {} failed",
                    name,
                    pinned.extension().plugin(),
                    failure.getCause());
            return "Sorry, /" + name + " failed. Laneway's log has the cause.";
        }
    }

    private static Optional<String> objection(DeclaredCommand command, Caller caller, String arguments) {
        String name = command.listed().name();
        if (command.isForAdmins() && !caller.isAdmin()) {
            return Optional.of("Only an admin may use /" + name + ".");
        }
        return arguments.isEmpty() || command.listed().takesArguments()
                ? Optional.empty()
                : Optional.of("/" + name + " takes no text, so nothing was done.");
    }

    private static String checked(@Nullable String reply) throws BrokenRule {
        if (reply == null || reply.isBlank()) {
            throw new BrokenRule("its reply is blank (COMMAND-2)");
        }
        if (reply.length() > Limits.REPLY_LENGTH) {
            throw new BrokenRule("its reply has over " + Limits.REPLY_LENGTH + " characters");
        }
        return reply;
    }
}
