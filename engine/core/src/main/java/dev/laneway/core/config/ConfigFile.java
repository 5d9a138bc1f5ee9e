package dev.laneway.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigObject;
import dev.laneway.core.internal.config.Hocon;
import dev.laneway.core.internal.config.Json5;
import dev.laneway.core.internal.config.Key;
import dev.laneway.core.internal.config.Variables;
import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds and reads the operator's file. Every failure is a {@link SetupException} that shows no value. */
public final class ConfigFile {
    private static final int MAX_BYTES = 1024 * 1024;
    private static final List<String> NAMES = List.of("laneway.json5", "laneway.json", "laneway.conf");

    private ConfigFile() {}

    /** The configuration file in this directory, if there is one. A dangling link counts, so that it is reported. */
    public static Optional<Path> find(Path home) {
        List<Path> found = NAMES.stream()
                .map(home::resolve)
                .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))
                .toList();
        if (found.size() > 1) {
            throw new SetupException("There is more than one configuration file: "
                    + found.stream().map(Path::toString).collect(Collectors.joining(" and "))
                    + ". Keep one of them.");
        }
        return found.stream().findFirst();
    }

    /** Reads HOCON if the name ends in {@code .conf} and JSON5 otherwise, and fills in the variables. */
    public static Config read(Path file, Map<String, String> environment) {
        Variables variables = new Variables(environment);
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(MAX_BYTES + 1);
            if (content.length > MAX_BYTES) {
                throw new SetupException(file + ": a configuration file may not be larger than 1 MiB.");
            }
            if (file.toString().toLowerCase(Locale.ROOT).endsWith(".conf")) {
                // The HOCON parser would silently replace what is not UTF-8.
                UTF_8.newDecoder().decode(ByteBuffer.wrap(content));
                return expand(Hocon.parse(file, variables), variables);
            }
            return expand(Json5.parse(content, file.toString()), variables);
        } catch (NoSuchFileException missing) {
            throw new SetupException(file + ": the configuration file does not exist.", missing);
        } catch (AccessDeniedException denied) {
            throw new SetupException(file + ": no permission to read the configuration file.", denied);
        } catch (CharacterCodingException notUtf8) {
            throw new SetupException(file + ": the file is not UTF-8. Save it as UTF-8.", notUtf8);
        } catch (IOException unreadable) {
            throw new SetupException(
                    file + ": cannot read the configuration file: " + unreadable.getMessage(), unreadable);
        }
    }

    /**
     * Reads JSON5 text, with the variables of this process.
     *
     * @param origin stands for the file's name in errors
     */
    public static Config parse(String json5, String origin) {
        return expand(Json5.parse(json5.getBytes(UTF_8), origin), new Variables(System.getenv()));
    }

    private static Config expand(ConfigObject root, Variables variables) {
        return ((ConfigObject) variables.expand(root, Key.ROOT)).toConfig();
    }
}
