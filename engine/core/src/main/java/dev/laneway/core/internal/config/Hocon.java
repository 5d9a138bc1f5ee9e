package dev.laneway.core.internal.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigList;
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
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads HOCON. The library's messages quote the input, which may be a secret, so none of them is passed on. */
public final class Hocon {
    private static final Pattern SUBSTITUTION = Pattern.compile("\\$\\{(\\w+)}");

    private Hocon() {}

    public static ConfigObject parse(Path file, Variables variables) {
        ConfigOrigin origin = ConfigOriginFactory.newSimple(file.toString());
        try {
            Config parsed = ConfigFactory.parseFile(
                    file.toFile(),
                    ConfigParseOptions.defaults().setSyntax(ConfigSyntax.CONF).setAllowMissing(false));
            Config resolved = resolve(parsed, name -> variables.literal(name, origin));
            refuseSingleQuotes(resolved.root(), Key.ROOT);
            return resolved.root();
        } catch (ConfigException.UnresolvedSubstitution unresolved) {
            Matcher name = SUBSTITUTION.matcher(String.valueOf(unresolved.getMessage()));
            throw new SetupException(where(unresolved, origin)
                    + (name.find()
                            ? ": the environment variable " + name.group(1) + " is not set."
                            : ": a ${...} names neither a key nor an environment variable."));
        } catch (ConfigException malformed) {
            throw new SetupException(
                    where(malformed, origin)
                            + ": not valid HOCON. Check the brackets, and put text with signs such as : or $ in double quotes.");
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

    /** HOCON keeps single quotes as part of the text, which would silently spoil a token or an id. */
    private static void refuseSingleQuotes(ConfigValue value, Key key) {
        if (value instanceof ConfigObject section) {
            section.forEach((name, child) -> refuseSingleQuotes(child, key.child(name)));
        } else if (value instanceof ConfigList list) {
            for (int index = 0; index < list.size(); index++) {
                refuseSingleQuotes(list.get(index), key.element(index));
            }
        } else if (!Variables.filled(value) && value.unwrapped() instanceof String text && text.matches("'[^']*'")) {
            throw key.invalid(value.origin(), "is in single quotes; HOCON needs double ones.");
        }
    }

    private static String where(ConfigException failure, ConfigOrigin file) {
        return Objects.requireNonNullElse(failure.origin(), file).description();
    }
}
