package dev.laneway.core.internal.documents;

import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Records of one type, kept as JSON in a space of the store. The names of their components are thus part of the stored
 * format.
 */
public final class Documents<T> {
    private final Store store;
    private final String space;
    private final Class<T> type;

    public Documents(Store store, String space, Class<T> type) {
        this.store = store;
        this.space = space;
        this.type = type;
    }

    /** A key that sorts as the number does. */
    public static String key(long number) {
        String digits = Long.toString(number);
        return "0".repeat(19 - digits.length()) + digits;
    }

    public Change put(String key, T document) {
        return new Change.PutValue(space, key, Json.MAPPER.writeValueAsString(document));
    }

    public Change remove(String key) {
        return new Change.RemoveValue(space, key);
    }

    public Optional<T> get(String key) {
        return store.value(space, key).map(this::parse);
    }

    /** In the order of their keys. */
    public List<T> all() {
        return first(Integer.MAX_VALUE);
    }

    public List<T> first(int limit) {
        return store.values(space, "", limit).values().stream().map(this::parse).toList();
    }

    /** Those whose keys begin with the prefix, in the order of their keys. Empty if there are more than the limit. */
    public Optional<List<T>> ifAtMost(int limit, String keyPrefix) {
        return Optional.of(store.values(space, keyPrefix, limit + 1).values())
                .filter(found -> found.size() <= limit)
                .map(found -> found.stream().map(this::parse).toList());
    }

    /** Those whose keys begin with the prefix, in the order of their keys. */
    public List<T> withPrefix(String prefix) {
        return store.values(space, prefix, Integer.MAX_VALUE).values().stream()
                .map(this::parse)
                .toList();
    }

    public long count() {
        return store.countValues(space);
    }

    /** Greatest key first. */
    public List<T> last(int limit) {
        return store.lastValues(space, limit).stream().map(this::parse).toList();
    }

    private T parse(String json) {
        return Json.MAPPER.readValue(json, type);
    }

    /** Loaded on first use, which a start with nothing stored never reaches. */
    private static final class Json {
        static final JsonMapper MAPPER = JsonMapper.builder()
                .disable(MapperFeature.USE_GETTERS_AS_SETTERS)
                .enable(MapperFeature.REQUIRE_SETTERS_FOR_GETTERS)
                .build();
    }
}
