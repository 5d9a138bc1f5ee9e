package dev.laneway.testkit;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import com.typesafe.config.ConfigValueType;
import dev.laneway.sdk.PluginConfig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Builds the {@link PluginConfig} of an extension from the {@code reference.conf} files on the class path. */
public final class PluginConfigs {
    private static final String ANY_NAME = "*";
    private static final ConfigObject NOTHING = ConfigFactory.empty().root();

    private PluginConfigs() {}

    /** The defaults under a path such as {@code runtimes.demo}. */
    public static Config of(String path) {
        return of(path, Map.of());
    }

    /**
     * The defaults under a path, and what an operator wrote there, in HOCON.
     *
     * @throws IllegalArgumentException if the plugin does not declare one of the keys
     */
    public static Config of(String path, String overrides) {
        return of(path, ConfigFactory.parseString(overrides));
    }

    /** As {@link #of(String, String)}, for values that would need quoting. The map's keys are paths. */
    public static Config of(String path, Map<String, ?> overrides) {
        return of(path, ConfigFactory.parseMap(overrides));
    }

    private static Config of(String path, Config overrides) {
        // A library's defaults may refer to system properties, as they may in the gateway.
        Config reference = ConfigFactory.parseResources("reference.conf")
                .withFallback(ConfigFactory.systemProperties())
                .resolve();
        ConfigObject declared = reference.hasPath(path) ? reference.getObject(path) : NOTHING;
        return merge(path, declared, overrides.resolve().root()).toConfig();
    }

    private static ConfigObject merge(String path, ConfigObject declared, ConfigObject given) {
        Set<String> keys = new TreeSet<>(declared.keySet());
        keys.remove(ANY_NAME);
        keys.addAll(given.keySet());
        Map<String, ConfigValue> merged = new HashMap<>();
        for (String key : keys) {
            ConfigValue fallback = declaration(path, declared, key);
            ConfigValue value = given.get(key);
            if (value == null || value.valueType() == ConfigValueType.NULL) {
                value = defaultOf(fallback);
            }
            if (value.valueType() != ConfigValueType.NULL) {
                merged.put(key, fillIn(path + "." + key, fallback, value));
            }
        }
        return ConfigValueFactory.fromMap(merged, path);
    }

    private static ConfigValue defaultOf(ConfigValue declared) {
        if (declared instanceof ConfigObject) {
            return NOTHING;
        }
        return elementDeclaration(declared).isPresent() ? ConfigValueFactory.fromIterable(List.of()) : declared;
    }

    private static ConfigValue fillIn(String path, ConfigValue declared, ConfigValue given) {
        if (declared instanceof ConfigObject defaults && given instanceof ConfigObject section) {
            return merge(path, defaults, section);
        }
        Optional<ConfigObject> element = elementDeclaration(declared);
        if (element.isPresent() && given instanceof ConfigList list) {
            return ConfigValueFactory.fromIterable(
                    list.stream().map(each -> fillIn(path, element.get(), each)).toList());
        }
        // As in the gateway, a single value counts as a list of one.
        boolean single = !(given instanceof ConfigList || given instanceof ConfigObject) && given.unwrapped() != null;
        return declared instanceof ConfigList && element.isEmpty() && single
                ? ConfigValueFactory.fromIterable(List.of(given))
                : given;
    }

    /** A list of one section declares the keys of every element, and is empty by default. */
    private static Optional<ConfigObject> elementDeclaration(ConfigValue declared) {
        return declared instanceof ConfigList list
                        && list.size() == 1
                        && list.getFirst() instanceof ConfigObject element
                ? Optional.of(element)
                : Optional.empty();
    }

    private static ConfigValue declaration(String path, ConfigObject declared, String key) {
        ConfigValue named = declared.get(key);
        ConfigValue wildcard = declared.get(ANY_NAME);
        if (named != null) {
            return wildcard == null ? named : named.withFallback(wildcard);
        }
        if (wildcard == null) {
            throw new IllegalArgumentException(path + "." + key + " is not declared in the plugin's reference.conf");
        }
        return wildcard;
    }
}
