package dev.laneway.sdk.process;

import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.net.Network;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How to start a program. Immutable. No shell reads the arguments, and the program sees none of the gateway's
 * environment but {@link #INHERITED_VARIABLES}, {@link Network#childEnvironment()} and what is added here.
 *
 * <p>Unless it is a channel's, the program runs in the {@link Sandbox} of the extension that described it. There it can
 * write only to that extension's state directory, to a {@code /tmp} of its own, and to what {@link #in} and
 * {@link #writing} name.
 */
public final class ChildCommand {
    /** The variables that every child gets. The proxy variables are not among them, because they can hold a login. */
    public static final List<String> INHERITED_VARIABLES = List.of(
            "PATH",
            "HOME",
            "USER",
            "LOGNAME",
            "SHELL",
            "TMPDIR",
            "TZ",
            "LANG",
            "LC_ALL",
            "LC_CTYPE",
            "SSL_CERT_FILE",
            "SSL_CERT_DIR",
            "NODE_EXTRA_CA_CERTS");

    private final String program;
    private final List<String> arguments;
    private final Map<String, String> addedVariables;
    private final Path directory;
    private final Duration grace;
    private final Reach reach;

    private ChildCommand(
            String program,
            List<String> arguments,
            Map<String, String> addedVariables,
            Path directory,
            Duration grace,
            Reach reach) {
        this.program = program;
        this.arguments = List.copyOf(arguments);
        this.addedVariables = Map.copyOf(addedVariables);
        this.directory = directory;
        this.grace = grace;
        this.reach = reach;
    }

    /**
     * A program, as a name to find on the child's {@code PATH} or as a path from the gateway's directory. The
     * arguments may be secrets: {@link ChildProcess#errorTail()} hides all but options' names and existing files.
     */
    public static ChildCommand of(String program, List<String> arguments) {
        Reach reach = new Reach(Sandbox.entered(), List.of(), List.of());
        return new ChildCommand(
                program, arguments, Map.of(), Path.of("").toAbsolutePath(), Duration.ofSeconds(2), reach);
    }

    /** Adds variables. They may be secrets: {@link ChildProcess#errorTail()} hides their values. */
    public ChildCommand withEnvironment(Map<String, String> variables) {
        Map<String, String> merged = new HashMap<>(addedVariables);
        merged.putAll(variables);
        return new ChildCommand(program, arguments, merged, directory, grace, reach);
    }

    /** Sets the working directory, and asks for {@link #writing} there. By default it is the gateway's. */
    public ChildCommand in(Path directory) {
        return new ChildCommand(program, arguments, addedVariables, directory, grace, reach)
                .writing(List.of(directory));
    }

    /**
     * Lets the program write to these files and directories, which must exist when it starts. One that holds the
     * gateway's own files, or lies among them, is not granted, and the log says why.
     */
    public ChildCommand writing(List<Path> paths) {
        return with(new Reach(reach.sandbox, reach.readable, both(reach.writable, paths)));
    }

    /** Lets the program read these even if they lie under {@code /tmp} or {@code /run}. What is hidden stays so. */
    public ChildCommand reading(List<Path> paths) {
        return with(new Reach(reach.sandbox, both(reach.readable, paths), reach.writable));
    }

    /** Sets how long the process tree has between SIGTERM and SIGKILL; by default 2 s. */
    ChildCommand withGrace(Duration grace) {
        return new ChildCommand(program, arguments, addedVariables, directory, grace, reach);
    }

    /**
     * The file that {@link #start} would run.
     *
     * @throws IOException if there is none, with a message for the operator
     */
    public Path executable() throws IOException {
        String hint = program.contains(" ") ? "; its arguments belong in a list of their own" : "";
        if (!program.contains(File.separator)) {
            return find(
                            program,
                            addedVariables.getOrDefault("PATH", System.getenv().getOrDefault("PATH", "")))
                    .orElseThrow(
                            () -> new IOException("the program \"" + program + "\" was not found on the PATH" + hint));
        }
        Path file = Path.of(program).toAbsolutePath();
        if (!isProgram(file)) {
            String problem = Files.exists(file) ? "is not an executable file" : "was not found" + hint;
            throw new IOException("the program \"" + program + "\" " + problem);
        }
        return file;
    }

    /**
     * Starts the program. The caller closes the result.
     *
     * @throws IOException with a message that names the cause, and never an argument or a variable's value
     */
    public ChildProcess start() throws IOException {
        List<String> words = new ArrayList<>();
        words.add(executable().toString());
        words.addAll(arguments);
        if (!Files.isDirectory(directory)) {
            throw new IOException("the working directory " + directory + " does not exist");
        }
        ProcessBuilder builder = new ProcessBuilder(words).directory(directory.toFile());
        builder.environment().clear();
        try {
            builder.environment().putAll(environment(System.getenv(), Network.current()));
        } catch (SetupException badVariable) {
            throw new IOException(badVariable.getMessage(), badVariable);
        }
        reach.sandbox.orElseGet(Sandbox::current).confine(builder, reach.readable, reach.writable);
        return ChildProcess.start(builder, grace, new ErrorTail(possibleSecrets()));
    }

    /** The program alone, since arguments and variables can hold secrets. */
    @Override
    public String toString() {
        return program;
    }

    static Optional<Path> find(String name, String searchPath) {
        return Stream.of(searchPath.split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> Path.of(entry, name).toAbsolutePath())
                .filter(ChildCommand::isProgram)
                .findFirst();
    }

    Map<String, String> environment(Map<String, String> gateways, Network network) {
        Map<String, String> environment = new HashMap<>(gateways);
        environment.keySet().retainAll(INHERITED_VARIABLES);
        network.childEnvironment().forEach((name, value) -> {
            // An added HTTPS_PROXY, which may have the login, must not lose to an https_proxy that has none.
            boolean added = addedVariables.keySet().stream().anyMatch(name::equalsIgnoreCase);
            boolean ownChoice = name.equals("NODE_EXTRA_CA_CERTS") && environment.containsKey(name);
            if (!added && !ownChoice) {
                environment.put(name, value);
            }
        });
        environment.putAll(addedVariables);
        return environment;
    }

    // A program may quote only the value of "--key=value", or the last word of "Authorization: Bearer value".
    private List<String> possibleSecrets() {
        Stream<String> argumentValues = arguments.stream()
                .flatMap(argument -> Stream.of(
                        argument,
                        argument.substring(argument.indexOf('=') + 1),
                        argument.substring(argument.lastIndexOf(' ') + 1)))
                .filter(value -> !value.matches("--?[a-z-]+") && !new File(value).exists());
        return Stream.concat(addedVariables.values().stream(), argumentValues).toList();
    }

    private static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }

    private ChildCommand with(Reach other) {
        return new ChildCommand(program, arguments, addedVariables, directory, grace, other);
    }

    private static List<Path> both(List<Path> first, List<Path> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** @param sandbox that of the thread which described the command, since any thread may start it */
    private record Reach(Optional<Sandbox> sandbox, List<Path> readable, List<Path> writable) {}
}
