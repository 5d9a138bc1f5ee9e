package dev.laneway.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigValue;
import dev.laneway.core.internal.config.Flaws;
import dev.laneway.core.internal.config.Hocon;
import dev.laneway.core.internal.config.Json5;
import dev.laneway.core.internal.config.Key;
import dev.laneway.core.internal.config.Provenance;
import dev.laneway.core.internal.config.Tree;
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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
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

    /** Reads HOCON if the name ends in {@code .conf} and JSON5 otherwise, and fills in variables and files. */
    public static Config read(Path file, Map<String, String> environment) {
        return readPartly(file, environment).whole();
    }

    /** As {@link #read}, but leaves out each value that cannot be read. It fails only if the file itself cannot be. */
    public static PartialConfig readPartly(Path file, Map<String, String> environment) {
        Path absolute = file.toAbsolutePath();
        Flaws flaws = new Flaws();
        Variables variables = new Variables(environment, absolute.resolveSibling(""), flaws);
        byte[] content = content(file);
        ConfigObject root =
                isHocon(file) ? Hocon.parse(file, variables, flaws) : Json5.parse(content, file.toString(), flaws);
        return expand(root.withOrigin(Provenance.FILE.add(root.origin(), absolute.toString())), variables, flaws);
    }

    /** Reads another program's JSON5 file, and fills in nothing. */
    public static ConfigObject readVerbatim(Path file) {
        Flaws flaws = new Flaws();
        return without(flaws, Json5.parse(content(file), file.toString(), flaws))
                .whole()
                .root();
    }

    /**
     * Reads JSON5 text, with the variables of this process.
     *
     * @param origin stands for the file's name in errors
     */
    public static Config parse(String json5, String origin) {
        Flaws flaws = new Flaws();
        Variables variables = new Variables(System.getenv(), Path.of("").toAbsolutePath(), flaws);
        return expand(Json5.parse(json5.getBytes(UTF_8), origin, flaws), variables, flaws)
                .whole();
    }

    /**
     * Every file that went into a configuration that was read here: its own, those that it includes, and each
     * <code>${file:PATH}</code>. The paths are absolute, and links in them are not followed.
     */
    public static Set<Path> sources(Config config) {
        Set<Path> files = new TreeSet<>();
        for (ConfigValue value : Tree.values(config.root(), Key.ROOT).values()) {
            ConfigOrigin origin = value.origin();
            Provenance.FILE.of(origin).forEach(file -> files.add(Path.of(file)));
            // A resource is one of the defaults, which are no secret.
            if (origin.filename() != null && origin.resource() == null) {
                files.add(Path.of(origin.filename()).toAbsolutePath());
            }
        }
        return files;
    }

    private static boolean isHocon(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".conf");
    }

    private static byte[] content(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(MAX_BYTES + 1);
            if (content.length > MAX_BYTES) {
                throw new SetupException(file + ": a configuration file may not be larger than 1 MiB.");
            }
            if (isHocon(file)) {
                // The HOCON parser would silently replace what is not UTF-8.
                UTF_8.newDecoder().decode(ByteBuffer.wrap(content));
            }
            return content;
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

    private static PartialConfig expand(ConfigObject root, Variables variables, Flaws flaws) {
        return without(flaws, (ConfigObject) variables.expand(root, Key.ROOT));
    }

    private static PartialConfig without(Flaws flaws, ConfigObject root) {
        Set<Key> leftOut = new HashSet<>();
        List<PartialConfig.Gap> gaps = new ArrayList<>();
        for (Flaws.Flaw flaw : flaws.all()) {
            Key key = flaw.key().outsideLists();
            leftOut.add(key);
            gaps.add(new PartialConfig.Gap(
                    key.path(), flaw.key().describe(flaw.origin(), flaw.problem()), flaw.isLack()));
        }
        gaps.sort(Comparator.comparing(PartialConfig.Gap::key));
        return new PartialConfig(Tree.without(root.toConfig(), leftOut), gaps);
    }
}
