package dev.laneway.plugins.codex;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.sdk.process.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/**
 * The operator's choices, checked. Every path is real, since a link would let one place pass for two.
 *
 * @param state the plugin's own directory
 * @param features those that are on
 * @param readable what commands may read, besides the workspace and the system's own files
 * @param hidden what commands must never read, none of it inside another
 */
record CodexSettings(
        ChildCommand command,
        Path home,
        Path workspace,
        Path state,
        Optional<String> model,
        Set<Feature> features,
        ApprovalMode approvals,
        List<Path> readable,
        List<Path> hidden) {

    /** Creates the home and the workspace if they are missing, and writes nothing into either. */
    static CodexSettings from(Config config, Path stateDirectory) {
        Path home = directory(config, "home", stateDirectory);
        Path workspace = directory(config, "workspace", stateDirectory);
        List<Path> readable = config.getStringList("readable").stream()
                .map(text -> real(path(text), "readable"))
                .toList();
        List<Path> secrets = secrets(config, home, stateDirectory);
        for (Path secret : secrets) {
            // Hiding it there would not last: a command could move it by renaming a directory above it.
            if (secret.startsWith(workspace)) {
                throw new SetupException("runtimes.codex.workspace holds " + secret
                        + ", which commands must not read. Choose another directory.");
            }
            if (readable.contains(secret)) {
                throw new SetupException("runtimes.codex.readable names " + secret + ", which commands must not read.");
            }
        }
        List<Path> outermost = secrets.stream()
                .filter(secret ->
                        secrets.stream().noneMatch(other -> !other.equals(secret) && secret.startsWith(other)))
                .toList();
        Set<Feature> features =
                config.getStringList("features").stream().map(Feature::named).collect(Collectors.toSet());
        return new CodexSettings(
                // What is named here cannot be swapped for a link, and the gateway itself writes to "tmp".
                command(config, home, features)
                        .reading(readable)
                        .writing(List.of(workspace, directory(stateDirectory.resolve("tmp"), "home"))),
                home,
                workspace,
                real(stateDirectory, "home"),
                text(config, "model"),
                features,
                ApprovalMode.named(config.getString("permissions")),
                readable,
                outermost);
    }

    private static ChildCommand command(Config config, Path home, Set<Feature> features) {
        List<String> arguments = new ArrayList<>(config.getStringList("args"));
        // Codex fetches and starts plugins before any thread can turn them off.
        arguments.addAll(
                List.of("app-server", features.contains(Feature.PLUGINS) ? "--enable" : "--disable", "plugins"));
        Map<String, String> environment = new HashMap<>();
        config.getObject("env").forEach((name, value) -> environment.put(name, String.valueOf(value.unwrapped())));
        if (environment.put("CODEX_HOME", home.toString()) != null) {
            throw new SetupException("runtimes.codex.env may not set CODEX_HOME. Use runtimes.codex.home.");
        }
        // Codex runs `git status` in the workspace outside its sandbox, which would run a filter that a command has
        // just set up. With this, its git finds no repository. Commands do not inherit the variable.
        environment.put("GIT_DIR", "/dev/null");
        // Not in the workspace: a launcher such as npx would run what a command had planted there.
        return ChildCommand.of(path(config.getString("command")).toString(), arguments)
                .withEnvironment(environment)
                .in(home);
    }

    private static List<Path> secrets(Config config, Path home, Path stateDirectory) {
        Set<Path> secrets = new LinkedHashSet<>(List.of(home));
        // The gateway keeps a plugin's state in data/<plugin id> under its own home.
        Path plugins = stateDirectory.toAbsolutePath().getParent();
        if (plugins != null && plugins.endsWith("data")) {
            secrets.add(real(plugins.resolveSibling(""), "home"));
        }
        Path configFile = Path.of(config.origin().withLineNumber(-1).description());
        if (Files.isRegularFile(configFile)) {
            secrets.add(real(configFile, "home"));
        }
        return List.copyOf(secrets);
    }

    private static Path directory(Config config, String key, Path stateDirectory) {
        return directory(text(config, key).map(CodexSettings::path).orElse(stateDirectory.resolve(key)), key);
    }

    private static Path directory(Path directory, String key) {
        try {
            if (!Files.isDirectory(directory)) {
                Files.createDirectories(
                        directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            }
        } catch (IOException e) {
            throw new SetupException("runtimes.codex." + key + ": cannot create the directory " + directory + ".", e);
        }
        Path real = real(directory, key);
        if (Sandbox.current().hides(real)) {
            throw new SetupException("runtimes.codex." + key + ": " + real + " is hidden from agents."
                    + " Choose a directory outside Laneway's home, or leave the key out.");
        }
        return real;
    }

    private static Path real(Path path, String key) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw new SetupException("runtimes.codex." + key + ": cannot find " + path + ".", e);
        }
    }

    private static Path path(String text) {
        return Path.of(
                text.strip().replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(System.getProperty("user.home"))));
    }

    private static Optional<String> text(Config config, String key) {
        return config.hasPath(key)
                ? Optional.of(config.getString(key).strip()).filter(text -> !text.isEmpty())
                : Optional.empty();
    }
}
