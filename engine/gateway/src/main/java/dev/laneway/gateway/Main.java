package dev.laneway.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.laneway.core.store.StoreException;
import dev.laneway.gateway.cli.CompletionCommand;
import dev.laneway.gateway.cli.CronCommand;
import dev.laneway.gateway.cli.DoctorCommand;
import dev.laneway.gateway.cli.ExplainCommand;
import dev.laneway.gateway.cli.InboxCommand;
import dev.laneway.gateway.cli.OutboxCommand;
import dev.laneway.gateway.cli.PairCommand;
import dev.laneway.gateway.cli.PluginsCommand;
import dev.laneway.gateway.cli.QueueCommand;
import dev.laneway.gateway.cli.ReloadCommand;
import dev.laneway.gateway.cli.SendCommand;
import dev.laneway.gateway.cli.SessionsCommand;
import dev.laneway.gateway.cli.StatusCommand;
import dev.laneway.gateway.cli.StoreCommand;
import dev.laneway.gateway.cli.TasksCommand;
import dev.laneway.gateway.cli.TraceCommand;
import dev.laneway.gateway.cli.UsageCommand;
import dev.laneway.gateway.console.Logging;
import dev.laneway.gateway.console.Printable;
import dev.laneway.gateway.home.CommonOptions;
import dev.laneway.gateway.home.Installation;
import dev.laneway.gateway.init.InitCommand;
import dev.laneway.gateway.openclaw.ImportCommand;
import dev.laneway.gateway.server.ServeCommand;
import dev.laneway.gateway.terminal.ChatCommand;
import dev.laneway.gateway.terminal.TuiCommand;
import dev.laneway.sdk.SetupException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code laneway} command. */
@Command(
        name = "laneway",
        description = "A durable message queue between chat channels and AI agents.",
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            InitCommand.class,
            ChatCommand.class,
            ServeCommand.class,
            TuiCommand.class,
            StatusCommand.class,
            ReloadCommand.class,
            SendCommand.class,
            QueueCommand.class,
            TraceCommand.class,
            SessionsCommand.class,
            ExplainCommand.class,
            PairCommand.class,
            InboxCommand.class,
            OutboxCommand.class,
            TasksCommand.class,
            CronCommand.class,
            UsageCommand.class,
            PluginsCommand.class,
            StoreCommand.class,
            DoctorCommand.class,
            ImportCommand.class,
            CompletionCommand.class,
            CommandLine.HelpCommand.class);

    private static final Set<String> ABOUT_ALL_COMMANDS = Set.of("completion", "help");

    @Mixin
    CommonOptions options = new CommonOptions();

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(commandLine(neededFor(arguments)).execute(arguments));
    }

    /** The command with all its subcommands, ready to execute once. */
    public static CommandLine commandLine() {
        return commandLine(COMMANDS);
    }

    /** Only the command that is named first, if one is, because describing them all to picocli delays the start. */
    private static List<Class<?>> neededFor(String[] arguments) {
        String first = arguments.length == 0 ? "" : arguments[0];
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> requireNonNull(command.getAnnotation(Command.class))
                        .name()
                        .equals(first))
                .toList();
        return named.isEmpty() || ABOUT_ALL_COMMANDS.contains(first) ? COMMANDS : named;
    }

    private static CommandLine commandLine(List<Class<?>> commands) {
        CommandLine commandLine = new CommandLine(new Main());
        commands.forEach(commandLine::addSubcommand);
        commandLine
                .setOut(new PrintWriter(System.out, true, UTF_8))
                .setErr(new PrintWriter(System.err, true, UTF_8))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionStrategy(Main::run)
                .setParameterExceptionHandler((wrong, arguments) -> misused(wrong))
                .setExecutionExceptionHandler((failure, command, parsed) -> failed(failure, command));
        commandLine.getCommandSpec().version("laneway " + Installation.version());
        return commandLine;
    }

    private static int run(ParseResult parsed) {
        boolean verbose = parsed.asCommandLineList().stream()
                .anyMatch(command -> command.getParseResult().hasMatchedOption("--verbose"));
        boolean serving = parsed.hasSubcommand()
                && parsed.subcommand().commandSpec().name().equals("serve");
        Logging.configure(serving ? Logging.Style.SERVICE : Logging.Style.COMMAND, verbose);
        return new CommandLine.RunLast().execute(parsed);
    }

    private static int misused(ParameterException wrong) {
        CommandLine command = wrong.getCommandLine();
        PrintWriter err = command.getErr();
        err.println(Printable.lines(describe(wrong)));
        if (!UnmatchedArgumentException.printSuggestions(wrong, err)) {
            command.usage(err);
        }
        return ExitCode.USAGE;
    }

    /** For a wrong choice, picocli's own message lists the names of Java's constants. */
    private static String describe(ParameterException wrong) {
        if (wrong.getCause() instanceof CommandLine.TypeConversionException
                && wrong.getArgSpec() instanceof CommandLine.Model.OptionSpec option
                && option.type().isEnum()) {
            return "%s cannot be \"%s\". Choose one of: %s."
                    .formatted(
                            option.longestName(),
                            wrong.getValue(),
                            String.join(", ", option.completionCandidates()).toLowerCase(Locale.ROOT));
        }
        return String.valueOf(wrong.getMessage());
    }

    private static int failed(Exception failure, CommandLine command) throws Exception {
        if (!(failure instanceof SetupException || failure instanceof StoreException)) {
            throw failure;
        }
        command.getErr().println(Printable.lines(String.valueOf(failure.getMessage())));
        return ExitCode.SOFTWARE;
    }
}
