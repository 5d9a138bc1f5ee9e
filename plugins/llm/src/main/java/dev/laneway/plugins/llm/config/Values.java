package dev.laneway.plugins.llm.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigUtil;
import dev.laneway.sdk.SetupException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads single settings. Paths are below {@code runtimes.llm}. */
final class Values {
    static final String SECTION = "runtimes.llm";

    private Values() {}

    /** Blank text counts as none. */
    static Optional<String> text(Config config, String path) {
        return config.hasPath(path)
                ? Optional.of(config.getString(path).strip()).filter(text -> !text.isEmpty())
                : Optional.empty();
    }

    static int atLeast(int least, Config config, String path) {
        return atLeast(least, config, SECTION, path);
    }

    /** For a part of the configuration that stands in another section. */
    static int atLeast(int least, Config config, String section, String path) {
        Number value = config.getNumber(path);
        if (value.doubleValue() != value.intValue() || value.intValue() < least) {
            throw new SetupException(
                    "%s.%s must be a whole number of at least %d, not %s".formatted(section, path, least, value));
        }
        return value.intValue();
    }

    /** The names that the operator chose under a path, each with its own path. */
    static Map<String, String> children(Config config, String path) {
        Map<String, String> children = new TreeMap<>();
        if (config.hasPath(path)) {
            config.getObject(path).keySet().forEach(name -> children.put(name, path + "." + ConfigUtil.joinPath(name)));
        }
        return children;
    }
}
