package dev.laneway.gateway.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.laneway.gateway.cli.DoctorCommand;
import dev.laneway.gateway.console.Printable;
import dev.laneway.gateway.console.SystemConsole;
import dev.laneway.gateway.home.CommonOptions;
import dev.laneway.gateway.home.Home;
import dev.laneway.sdk.SetupException;
import java.io.Console;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.channels.Channels;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code laneway init}. */
@Command(
        name = "init",
        sortOptions = false,
        description = "Write a first configuration, from a few questions or from options, and check it.")
public final class InitCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private Flags flags = new Flags();

    @Option(names = "--online", description = "Also make one small call to the model and the channel.")
    private boolean online;

    @Mixin
    private CommonOptions options = new CommonOptions();

    @Override
    public Integer call() {
        return runOn(options.home(), () -> SystemConsole.find().map(AtConsole::new));
    }

    int runOn(Home home, Supplier<Optional<Interview.Person>> person) {
        CommandLine command = requireNonNull(spec).commandLine();
        Optional<Path> named = home.configFile();
        if (named.filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS)).isPresent()) {
            throw exists(named.get());
        }
        Choices choices = choices(command, person);
        Path file = named.orElseGet(() -> home.directory().resolve("laneway.json5"));
        write(file, choices.text());

        PrintWriter out = command.getOut();
        String shown = Printable.line(file.toString());
        out.println("\nWrote " + shown + ", which only you can read.\n");
        if (!DoctorCommand.passes(home, online, out)) {
            command.getErr().println("\nMend what is marked as failed, and run laneway doctor again.");
            return ExitCode.SOFTWARE;
        }
        String laneway = named.isPresent() ? "laneway --config " + shown : "laneway";
        out.println(choices.bot()
                .map(bot -> "\nStart with " + laneway
                        + " serve, and write to the bot. Anybody who is not listed gets "
                        + (bot.platform().isBot()
                                ? "a code,\nand laneway pair approve CODE lets them in."
                                : "no answer."))
                .orElse("\nChat with " + laneway + " chat, or start the gateway and its web page with " + laneway
                        + " serve."));
        return ExitCode.OK;
    }

    private Choices choices(CommandLine command, Supplier<Optional<Interview.Person>> person) {
        Optional<Choices.Model> model;
        Optional<Choices.Bot> bot;
        try {
            model = flags.model();
            bot = flags.bot();
        } catch (IllegalArgumentException wrong) {
            throw new ParameterException(command, String.valueOf(wrong.getMessage()));
        }
        if (model.isPresent()) {
            return new Choices(model.get(), bot);
        }
        Interview interview = new Interview(
                person.get()
                        .orElseThrow(() -> new ParameterException(
                                command, "There is no terminal to ask questions in, so give at least --model.")),
                System.getenv());
        return new Choices(interview.model(), flags.namesChannel() ? bot : interview.bot());
    }

    /** The file is private from its first moment, and one that has appeared during the questions is left alone. */
    private static void write(Path file, String text) {
        try (OutputStream out = Channels.newOutputStream(Files.newByteChannel(
                file,
                Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))))) {
            out.write(text.getBytes(UTF_8));
        } catch (FileAlreadyExistsException e) {
            throw exists(file);
        } catch (NoSuchFileException e) {
            throw new SetupException("Cannot write " + file + ": its directory does not exist.", e);
        } catch (AccessDeniedException e) {
            throw new SetupException("No permission to write " + file + ".", e);
        } catch (IOException e) {
            throw new SetupException("Cannot write " + file + ": " + e.getMessage(), e);
        }
    }

    private static SetupException exists(Path file) {
        return new SetupException(
                file + " exists already, and was not changed. Edit it, or move it away to start afresh.");
    }

    private record AtConsole(Console console) implements Interview.Person {
        @Override
        public void tell(String text) {
            console.printf("%s%n", text);
        }

        @Override
        public @Nullable String ask(String prompt, boolean isSecret) {
            if (!isSecret) {
                return console.readLine("%s", prompt);
            }
            char[] typed = console.readPassword("%s", prompt);
            return typed == null ? null : new String(typed);
        }
    }
}
