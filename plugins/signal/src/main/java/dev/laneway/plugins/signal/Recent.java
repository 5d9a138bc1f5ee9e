package dev.laneway.plugins.signal;

import java.util.LinkedHashMap;
import java.util.Optional;

/** A map that keeps only the entries which were put last. Thread-safe. */
final class Recent<K, V> {
    private static final int KEPT = 1000;

    private final LinkedHashMap<K, V> entries = new LinkedHashMap<>();

    synchronized void put(K key, V value) {
        entries.putLast(key, value);
        if (entries.size() > KEPT) {
            entries.pollFirstEntry();
        }
    }

    synchronized Optional<V> get(K key) {
        return Optional.ofNullable(entries.get(key));
    }

    synchronized void remove(K key) {
        entries.remove(key);
    }
}
