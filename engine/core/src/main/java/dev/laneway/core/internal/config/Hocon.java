package dev.laneway.core.internal.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigOriginFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigResolver;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.ConfigValue;
import dev.laneway.sdk.SetupException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads HOCON. The library's messages quote the input, which may be a secret, so none of them is passed on. */
public final class Hocon {
    private static final Pattern SUBSTITUTION = Pattern.compile("\\$\\{(\\w+)}");

    private Hocon() {}

    public static ConfigObject parse(Path file, Variables variables, Flaws flaws) {
        ConfigOrigin origin = ConfigOriginFactory.newSimple(file.toString());
        try {
            Config parsed = ConfigFactory.parseFile(
                    file.toFile(),
                    ConfigParseOptions.defaults().setSyntax(ConfigSyntax.CONF).setAllowMissing(false));
            ConfigObject resolved = resolve(parsed, variables, origin).root();
            // HOCON keeps single quotes as part of the text, which would silently spoil a token or an id.
            Tree.values(resolved, Key.ROOT).forEach((key, value) -> {
                if (Values.isScalar(value)
                        && !Values.isFilledIn(value)
                        && value.unwrapped() instanceof String text
                        && text.matches("'[^']*'")) {
                    flaws.mistake(key, value.origin(), "is in single quotes; HOCON needs double ones.");
                }
            });
            return resolved;
        } catch (ConfigException malformed) {
            throw new SetupException(
                    where(malformed, origin)
                            + ": not valid HOCON. Check the brackets, and put text with signs such as : or $ in double quotes.");
        } catch (StackOverflowError tooDeep) {
            // The library has no limit of its own.
            throw new SetupException(origin.description() + ": not valid HOCON: it is nested too deeply.");
        }
    }

    /** Resolves substitutions, asking {@code outside} for the names that are not keys. */
    public static Config resolve(Config config, Function<String, @Nullable ConfigValue> outside) {
        return config.resolve(ConfigResolveOptions.noSystem().appendResolver(new ConfigResolver() {
            @Override
            public @Nullable ConfigValue lookup(String path) {
                return outside.apply(path);
            }

            @Override
            public ConfigResolver withFallback(ConfigResolver fallback) {
                return this;
            }
        }));
    }

    /**
     * A variable that is needed and not set becomes text that names it, so that {@link Variables} reports it with its
     * key. Only the library can tell that from an optional one, which must stay unset, and it tells one at a time.
     */
    private static Config resolve(Config parsed, Variables variables, ConfigOrigin file) {
        Map<String, ConfigValue> unset = new HashMap<>();
        while (true) {
            try {
                return resolve(
                        parsed, name -> unset.containsKey(name) ? unset.get(name) : variables.literal(name, file));
            } catch (ConfigException.UnresolvedSubstitution unresolved) {
                Matcher name = SUBSTITUTION.matcher(String.valueOf(unresolved.getMessage()));
                if (!name.find() || unset.containsKey(name.group(1))) {
                    throw new SetupException(
                            where(unresolved, file) + ": a ${...} names neither a key nor an environment variable.");
                }
                unset.put(
                        name.group(1), Values.of(name.group(), Objects.requireNonNullElse(unresolved.origin(), file)));
            }
        }
    }

    private static String where(ConfigException failure, ConfigOrigin file) {
        return Objects.requireNonNullElse(failure.origin(), file).description();
    }
}
