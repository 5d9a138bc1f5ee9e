package dev.laneway.core.internal.config;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigValue;
import dev.laneway.sdk.SetupException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Replaces <code>${NAME}</code> and <code>${file:PATH}</code> in values. <code>$${</code> is a literal <code>${</code>.
 * What is filled in is never searched again.
 */
public final class Variables {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$\\{|\\$\\{((?:[^{}]++|(?<=\\$)\\{[^{}]*+})*+)}");
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final String FILE = "file:";

    private final Map<String, String> environment;
    private final Path directory;
    private final Flaws flaws;

    /** @param directory where a relative path begins */
    public Variables(Map<String, String> environment, Path directory, Flaws flaws) {
        this.environment = environment;
        this.directory = directory;
        this.flaws = flaws;
    }

    /** A variable's value in the form that {@link #expand} leaves as it is; null if it is not set. */
    @Nullable
    ConfigValue literal(String name, ConfigOrigin origin) {
        String value = environment.get(name);
        return value == null ? null : Values.of(value.replace("${", "$${"), Provenance.FILLED_IN.add(origin, value));
    }

    public ConfigValue expand(ConfigValue value, Key key) {
        if (value instanceof ConfigObject object) {
            Map<String, ConfigValue> expanded = new HashMap<>();
            object.forEach((name, child) -> expanded.put(name, expand(child, key.child(name))));
            return Values.of(expanded, value.origin());
        }
        if (value instanceof ConfigList list) {
            List<ConfigValue> expanded = new ArrayList<>();
            list.forEach(element -> expanded.add(expand(element, key.element(expanded.size()))));
            return Values.of(expanded, value.origin());
        }
        if (value.unwrapped() instanceof String text && text.contains("${")) {
            Expansion expansion = new Expansion(key, value.origin());
            String expanded = expansion.of(text, false);
            return Values.of(expanded, expansion.origin);
        }
        return value;
    }

    /** The work on one value, whose origin learns what went into it. */
    private final class Expansion {
        private final Key key;
        private ConfigOrigin origin;
        private boolean failed;

        Expansion(Key key, ConfigOrigin origin) {
            this.key = key;
            this.origin = origin;
        }

        String of(String text, boolean isPath) {
            return REFERENCE.matcher(text).replaceAll(match -> {
                if (match.group(1) == null) {
                    return Matcher.quoteReplacement("${");
                }
                String reference = match.group(1).strip();
                String filled = reference.startsWith(FILE) && !isPath
                        ? file(reference.substring(FILE.length()).strip())
                        : variable(reference);
                if (!isPath) {
                    origin = Provenance.FILLED_IN.add(origin, filled);
                }
                return Matcher.quoteReplacement(filled);
            });
        }

        private String variable(String name) {
            if (!NAME.matcher(name).matches()) {
                failed = true;
                flaws.mistake(
                        key,
                        origin,
                        "has a ${...} that is not a variable's name or file:PATH. Write $${ for a literal ${.");
                return "";
            }
            String value = environment.get(name);
            return value == null ? lack("needs the environment variable " + name + ", which is not set.") : value;
        }

        private String file(String written) {
            String name = of(written, true);
            if (failed) {
                return "";
            }
            Path file;
            try {
                file = name.startsWith("~/")
                        ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), name.substring(2))
                        : directory.resolve(name);
            } catch (InvalidPathException impossible) {
                return lack("needs a file whose name is not possible here: " + impossible.getReason() + ".");
            }
            origin = Provenance.FILE.add(origin, file.toAbsolutePath().toString());
            try {
                return ValueFile.read(file);
            } catch (SetupException unusable) {
                return lack("needs the file " + file + ", " + unusable.getMessage());
            }
        }

        private String lack(String problem) {
            failed = true;
            flaws.lack(key, origin, problem);
            return "";
        }
    }
}
