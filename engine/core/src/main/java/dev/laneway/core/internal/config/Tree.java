package dev.laneway.core.internal.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A configuration as a tree whose values, the elements of lists too, each have a {@link Key}. */
public final class Tree {
    private Tree() {}

    /** The value and all that is below it, parents first. */
    public static Map<Key, ConfigValue> values(ConfigValue value, Key key) {
        Map<Key, ConfigValue> values = new LinkedHashMap<>();
        collect(value, key, values);
        return values;
    }

    /** Every value that stays keeps its origin. */
    public static Config without(Config config, Set<Key> keys) {
        return keys.isEmpty() ? config : ((ConfigObject) without(config.root(), Key.ROOT, keys)).toConfig();
    }

    private static void collect(ConfigValue value, Key key, Map<Key, ConfigValue> values) {
        values.put(key, value);
        if (value instanceof ConfigObject object) {
            object.forEach((name, child) -> collect(child, key.child(name), values));
        } else if (value instanceof ConfigList list) {
            for (int index = 0; index < list.size(); index++) {
                collect(list.get(index), key.element(index), values);
            }
        }
    }

    private static ConfigValue without(ConfigValue value, Key key, Set<Key> keys) {
        if (value instanceof ConfigObject object) {
            Map<String, ConfigValue> kept = new HashMap<>();
            object.forEach((name, child) -> {
                if (!keys.contains(key.child(name))) {
                    kept.put(name, without(child, key.child(name), keys));
                }
            });
            return Values.of(kept, value.origin());
        }
        if (value instanceof ConfigList list) {
            List<ConfigValue> kept = new ArrayList<>();
            for (int index = 0; index < list.size(); index++) {
                if (!keys.contains(key.element(index))) {
                    kept.add(without(list.get(index), key.element(index), keys));
                }
            }
            return Values.of(kept, value.origin());
        }
        return value;
    }
}
