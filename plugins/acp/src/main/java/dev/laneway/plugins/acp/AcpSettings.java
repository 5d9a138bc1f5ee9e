package dev.laneway.plugins.acp;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.sdk.process.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * The operator's choices, checked.
 *
 * @param deletion gives the command that deletes the session with an id, if the operator has named one
 */
record AcpSettings(
        ChildCommand command,
        Path workspace,
        Permissions permissions,
        boolean offerTools,
        Path state,
        Optional<Function<String, ChildCommand>> deletion) {
    /** Creates the workspace if it is missing. */
    static AcpSettings from(Config config, Path stateDirectory) {
        String program = path(config, "command")
                .orElseThrow(
                        () -> new SetupException("runtimes.acp.command is missing. Name the agent's program there."));
        Permissions permissions = Permissions.named(config.getString("permissions"));
        Path workspace = path(config, "workspace")
                .map(Path::of)
                .orElse(stateDirectory.resolve("workspace"))
                .toAbsolutePath();
        try {
            if (Sandbox.current().hides(Files.createDirectories(workspace).toRealPath())) {
                throw new SetupException("runtimes.acp.workspace: " + workspace + " is hidden from agents."
                        + " Choose a directory outside Laneway's home, or leave the key out.");
            }
        } catch (IOException e) {
            throw new SetupException("runtimes.acp.workspace: cannot create the directory " + workspace + ".", e);
        }
        Map<String, String> environment = new HashMap<>();
        config.getObject("env").forEach((name, value) -> environment.put(name, String.valueOf(value.unwrapped())));
        List<Path> writable = config.getStringList("writable").stream()
                .map(text -> Path.of(expanded(text.strip())))
                .toList();
        // Not in the workspace: a launcher such as npx would run what the agent had planted there.
        BiFunction<String, List<String>, ChildCommand> child = (name, arguments) -> ChildCommand.of(name, arguments)
                .withEnvironment(environment)
                .writing(List.of(workspace))
                .writing(writable)
                .in(stateDirectory);
        Optional<Function<String, ChildCommand>> deletion = Optional.of(config.getStringList("deleteCommand"))
                .filter(words -> !words.isEmpty())
                .map(words -> session -> child.apply(
                        expanded(words.getFirst().strip()),
                        Stream.concat(words.stream().skip(1), Stream.of(session))
                                .toList()));
        return new AcpSettings(
                child.apply(program, config.getStringList("args")),
                workspace,
                permissions,
                config.getBoolean("offerTools"),
                stateDirectory,
                deletion);
    }

    private static Optional<String> path(Config config, String key) {
        return Optional.of(config.hasPath(key) ? config.getString(key).strip() : "")
                .filter(text -> !text.isEmpty())
                .map(AcpSettings::expanded);
    }

    private static String expanded(String path) {
        return path.replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(System.getProperty("user.home")));
    }
}
