package dev.laneway.plugins.llm.config;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.sdk.runtime.ToolPolicy;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * One tool server.
 *
 * @param key the full key of its settings, for messages
 * @param startWait how long after its start turns wait for its tools
 * @param startTimeout how long it may take to answer each of its first requests
 * @param silenceTimeout how long it may answer nothing before it counts as frozen
 */
public record McpServerSettings(
        String name,
        String key,
        Location location,
        ToolPolicy tools,
        Duration startWait,
        Duration startTimeout,
        Duration silenceTimeout) {

    /** Where the server is. */
    public sealed interface Location permits Program, McpAddress {}

    /** A server that the gateway starts, and speaks to over standard input and output. */
    public record Program(ChildCommand command) implements Location {}

    static McpServerSettings from(Config config, String name, String path) {
        return new McpServerSettings(
                name,
                keyOf(path),
                location(config, path),
                ToolPolicy.of(
                        config.getStringList(path + ".tools.allow"),
                        config.getStringList(path + ".tools.deny"),
                        config.getStringList(path + ".tools.ask"),
                        config.getStringList(path + ".tools.askAdmin")),
                Duration.ofSeconds(Values.atLeast(0, config, path + ".startWaitSeconds")),
                Duration.ofSeconds(Values.atLeast(1, config, path + ".startTimeoutSeconds")),
                Duration.ofSeconds(Values.atLeast(3, config, path + ".silenceTimeoutSeconds")));
    }

    static String keyOf(String path) {
        return Values.SECTION + "." + path;
    }

    private static Location location(Config config, String path) {
        Optional<String> program = Values.text(config, path + ".command");
        Optional<String> url = Values.text(config, path + ".url");
        if (program.isPresent() == url.isPresent()) {
            throw new SetupException(
                    keyOf(path)
                            + (url.isPresent()
                                    ? " has both a command and a url; keep one"
                                    : " needs either a command, the program to start, or a url, the address of a running server"));
        }
        Values.text(config, path + ".type").ifPresent(type -> checkType(type, url.isPresent(), keyOf(path)));
        List<String> arguments = config.getStringList(path + ".args");
        Map<String, String> environment = texts(config, path + ".env");
        Map<String, String> headers = texts(config, path + ".headers");
        if (url.isPresent()) {
            if (!arguments.isEmpty() || !environment.isEmpty()) {
                throw new SetupException(
                        keyOf(path) + " has a url, so it takes no args or env; a token belongs in its headers");
            }
            return McpAddress.of(url.get(), headers, keyOf(path));
        }
        if (!headers.isEmpty()) {
            throw new SetupException(
                    keyOf(path) + " has a command, so it takes no headers; a token belongs in its env");
        }
        if (program.orElseThrow().matches("(?is)https?://.*")) {
            throw new SetupException(keyOf(path) + ".command is an address; write it as url");
        }
        return new Program(ChildCommand.of(program.orElseThrow(), arguments)
                .withEnvironment(environment)
                .writing(writable(config.getStringList(path + ".writable"), arguments)));
    }

    /** A server that is given a directory is as a rule meant to work in it. A bare word may be one only by chance. */
    private static List<Path> writable(List<String> named, List<String> arguments) {
        Stream<File> files = named.isEmpty()
                ? arguments.stream()
                        .map(argument -> argument.replaceFirst("^--?[\\w-]+=", ""))
                        .filter(argument -> argument.contains("/") || argument.matches("[.~]"))
                        .map(McpServerSettings::file)
                        .filter(File::isDirectory)
                : named.stream().map(McpServerSettings::file);
        return files.map(File::toPath).toList();
    }

    private static File file(String text) {
        return new File(
                text.strip().replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(System.getProperty("user.home"))));
    }

    /** Other programs need this key, so it comes along when their settings are pasted. */
    private static void checkType(String type, boolean hasUrl, String key) {
        boolean needsUrl = switch (type.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "")) {
            case "stdio", "local" -> false;
            case "http", "streamablehttp", "remote" -> true;
            case "sse" ->
                throw new SetupException(
                        key
                                + ".type is the old HTTP+SSE transport, which Laneway does not speak; leave it out, and give the server's Streamable HTTP address, which usually ends in /mcp");
            default -> throw new SetupException(key + ".type must be stdio or http, or be left out");
        };
        if (needsUrl != hasUrl) {
            throw new SetupException("%s.type is %s, but the server has a %s; leave the type out"
                    .formatted(key, type, hasUrl ? "url" : "command"));
        }
    }

    private static Map<String, String> texts(Config config, String path) {
        Map<String, String> texts = new HashMap<>();
        Values.children(config, path).forEach((name, at) -> texts.put(name, config.getString(at)));
        return texts;
    }
}
