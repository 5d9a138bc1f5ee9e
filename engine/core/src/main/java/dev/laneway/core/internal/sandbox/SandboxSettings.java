package dev.laneway.core.internal.sandbox;

import com.typesafe.config.Config;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.config.Section;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * What the operator says about agents' programs.
 *
 * @param others who is let in that is no admin, as a clause. If anybody is, no child starts unconfined
 */
public record SandboxSettings(boolean isOff, List<Path> hidden, List<Path> writable, Optional<String> others) {
    /**
     * Reads and checks them.
     *
     * @param written the configuration as the operator wrote it, whose files are hidden
     * @param channels those on which people may write
     */
    public static SandboxSettings from(Config written, Section root, Set<String> channels) {
        Section defaults = root.section("agents").section("defaults");
        return new SandboxSettings(
                defaults.choice("sandbox", Mode.class).orElse(Mode.ON) == Mode.OFF,
                Stream.concat(ConfigFile.sources(written).stream(), paths(defaults, "hidden").stream())
                        .toList(),
                paths(defaults, "writable"),
                channels.stream()
                        .sorted()
                        .filter(id -> letsOthersIn(root.section("channels").section(id)))
                        .findFirst()
                        .map(id -> "the channel " + id + " lets in people who are no admins"));
    }

    private static boolean letsOthersIn(Section channel) {
        Section groups = channel.section("groups");
        return Stream.concat(Stream.of(channel), groups.keys().stream().map(groups::section))
                .anyMatch(rules -> !channel.texts("admins").containsAll(rules.texts("allowFrom")));
    }

    private static List<Path> paths(Section section, String key) {
        String home = Matcher.quoteReplacement(System.getProperty("user.home"));
        try {
            List<Path> paths = section.texts(key).stream()
                    .map(text -> Path.of(text.strip().replaceFirst("^~(?=/|$)", home)))
                    .toList();
            if (paths.stream()
                    .anyMatch(path -> !path.isAbsolute() || path.normalize().getNameCount() == 0)) {
                throw section.invalid(key, "needs paths that begin with / or ~/, and / alone is none.");
            }
            return paths;
        } catch (InvalidPathException e) {
            throw section.invalid(key, "holds something that is no path.");
        }
    }

    private enum Mode {
        ON,
        OFF
    }
}
