package dev.laneway.core.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import dev.laneway.core.internal.config.Durations;
import dev.laneway.core.internal.config.Key;
import dev.laneway.core.internal.config.Nearest;
import dev.laneway.core.internal.config.Values;
import dev.laneway.sdk.SetupException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A typed reader of one object in the configuration. Keys are literal names, never paths, and a null value counts as
 * absent. A wrong value is a {@link SetupException} that names the file and the full key.
 */
public final class Section {
    private final ConfigObject object;
    private final Key path;

    private Section(ConfigObject object, Key path) {
        this.object = object;
        this.path = path;
    }

    public static Section root(Config config) {
        return new Section(config.root(), Key.ROOT);
    }

    /** The section under this key; an empty one if it is absent. */
    public Section section(String key) {
        return asSection(value(key).orElseGet(() -> Values.of(Map.of(), object.origin())), path.child(key));
    }

    /** A list of sections; empty if it is absent. */
    public List<Section> sections(String key) {
        List<ConfigValue> elements = elements(key);
        return IntStream.range(0, elements.size())
                .mapToObj(
                        index -> asSection(elements.get(index), path.child(key).element(index)))
                .toList();
    }

    /** The keys that have a value, in alphabetical order. */
    public Set<String> keys() {
        return object.keySet().stream().filter(this::has).collect(Collectors.toCollection(TreeSet::new));
    }

    public boolean has(String key) {
        return value(key).isPresent();
    }

    public Optional<String> text(String key) {
        return value(key)
                .map(value -> Values.text(value)
                        .orElseThrow(() -> invalid(key, "must be text, not " + Values.type(value) + ".")));
    }

    /** A list of texts. Numbers become text, and a single value is a list of one. */
    public List<String> texts(String key) {
        return elements(key).stream()
                .map(element -> Values.text(element)
                        .orElseThrow(() -> invalid(key, "must list texts, not " + Values.type(element) + ".")))
                .toList();
    }

    public Optional<Boolean> flag(String key) {
        return read(key, "true or false", Values::flag);
    }

    public OptionalLong integer(String key, long min, long max) {
        String range =
                (min <= Integer.MIN_VALUE ? "" : " from " + min) + (max == Long.MAX_VALUE ? "" : " up to " + max);
        return read(
                        key,
                        "a whole number" + range,
                        value -> Values.number(value)
                                .filter(number -> number.stripTrailingZeros().scale() <= 0
                                        && number.compareTo(BigDecimal.valueOf(min)) >= 0
                                        && number.compareTo(BigDecimal.valueOf(max)) <= 0))
                .map(number -> OptionalLong.of(number.longValueExact()))
                .orElse(OptionalLong.empty());
    }

    /** A duration in the syntax of {@link Durations}. */
    public Optional<Duration> duration(String key, Duration min, Duration max) {
        String expected = "a duration from %s to %s (milliseconds, or text such as \"1.5s\" or \"2m\")"
                .formatted(Durations.format(min), Durations.format(max));
        return read(
                key,
                expected,
                value -> Values.text(value)
                        .flatMap(Durations::parse)
                        .filter(duration -> duration.compareTo(min) >= 0 && duration.compareTo(max) <= 0));
    }

    /** One of an enum's constants, by its name in any letter case. */
    public <E extends Enum<E>> Optional<E> choice(String key, Class<E> enumType) {
        Map<String, E> choices = new LinkedHashMap<>();
        for (E constant : enumType.getEnumConstants()) {
            choices.put(constant.name().toLowerCase(Locale.ROOT), constant);
        }
        return value(key).map(value -> {
            String name = Values.text(value).orElse("").strip().toLowerCase(Locale.ROOT);
            E chosen = choices.get(name);
            if (chosen == null) {
                String hint = Nearest.of(name, choices.keySet())
                        .map(nearest -> " Did you mean " + nearest + "?")
                        .orElse("");
                throw invalid(
                        key,
                        "must be one of %s, not %s.%s"
                                .formatted(String.join(", ", choices.keySet()), Values.shown(value), hint));
            }
            return chosen;
        });
    }

    /**
     * The error for a key, present or not.
     *
     * @param problem continues a sentence that begins with the key, such as "must not be empty."
     */
    public SetupException invalid(String key, String problem) {
        return path.child(key).invalid(value(key).orElse(object).origin(), problem);
    }

    private <T> Optional<T> read(String key, String expected, Function<ConfigValue, Optional<T>> reader) {
        return value(key)
                .map(value -> reader.apply(value)
                        .orElseThrow(() -> invalid(key, "must be " + expected + ", not " + Values.shown(value) + ".")));
    }

    private List<ConfigValue> elements(String key) {
        return value(key)
                .map(value -> value instanceof ConfigList list ? List.copyOf(list) : List.of(value))
                .orElse(List.of());
    }

    private Optional<ConfigValue> value(String key) {
        return Optional.ofNullable(object.get(key)).filter(value -> value.valueType() != ConfigValueType.NULL);
    }

    private static Section asSection(ConfigValue value, Key path) {
        if (value instanceof ConfigObject object) {
            return new Section(object, path);
        }
        throw path.invalid(value.origin(), "must be a section in { }, not " + Values.type(value) + ".");
    }
}
