package dev.laneway.gateway.openclaw;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A section of the configuration that is being written. A section that {@link #at} made and nobody filled is dropped. */
final class Target {
    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    Target at(String... names) {
        Target found = this;
        for (String name : names) {
            found = (Target) found.members.computeIfAbsent(name, unused -> new Target());
        }
        return found;
    }

    Target put(String key, @Nullable Object value) {
        members.put(key, value);
        return this;
    }

    Target putIfPresent(String key, Optional<?> value) {
        value.ifPresent(present -> members.put(key, present));
        return this;
    }

    Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        members.forEach((key, value) -> {
            if (!(value instanceof Target section)) {
                map.put(key, value);
                return;
            }
            Map<String, @Nullable Object> filled = section.toMap();
            if (!filled.isEmpty()) {
                map.put(key, filled);
            }
        });
        return map;
    }
}
