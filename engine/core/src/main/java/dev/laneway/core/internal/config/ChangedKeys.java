package dev.laneway.core.internal.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compares two configurations as they were written. It gives only keys, since a value may be a secret. */
public final class ChangedKeys {
    private ChangedKeys() {}

    /** Their paths, in alphabetical order. A list counts as one value. */
    public static List<String> between(Config before, Config after) {
        List<String> paths = new ArrayList<>();
        compare(before.root(), after.root(), Key.ROOT, paths);
        return paths;
    }

    private static void compare(
            @Nullable ConfigValue before, @Nullable ConfigValue after, Key key, List<String> paths) {
        if (Objects.equals(before, after)) {
            return;
        }
        Set<String> names = new TreeSet<>(namesIn(before));
        names.addAll(namesIn(after));
        // An empty section counts too: it opens a group, or starts a channel.
        if (names.isEmpty() || !isSectionOrAbsent(before) || !isSectionOrAbsent(after)) {
            paths.add(key.path());
        } else {
            names.forEach(name -> compare(child(before, name), child(after, name), key.child(name), paths));
        }
    }

    private static boolean isSectionOrAbsent(@Nullable ConfigValue value) {
        return value == null || value instanceof ConfigObject;
    }

    private static Set<String> namesIn(@Nullable ConfigValue value) {
        return value instanceof ConfigObject section ? section.keySet() : Set.of();
    }

    private static @Nullable ConfigValue child(@Nullable ConfigValue value, String name) {
        return value instanceof ConfigObject section ? section.get(name) : null;
    }
}
