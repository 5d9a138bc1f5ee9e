package dev.laneway.core.internal.schema;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import com.typesafe.config.ConfigValueType;
import dev.laneway.core.config.ConfigFaults;
import dev.laneway.core.internal.config.Key;
import dev.laneway.core.internal.config.Nearest;
import dev.laneway.core.internal.config.Values;
import dev.laneway.sdk.SetupException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Walks the operator's values beside the declared ones. Sections keep the origin that the operator's file gave them, so
 * that a later error about a missing key names that file and not a jar.
 */
final class SchemaWalk {
    static final String ANY = "*";

    private static final ConfigObject NOTHING = ConfigValueFactory.fromMap(Map.of());

    /** After each, the walk goes on as if that value had not been given. */
    private final List<String> faults = new ArrayList<>();

    private SchemaWalk() {}

    /** @throws ConfigFaults with every key that is unknown or has the wrong type */
    static ConfigObject root(ConfigObject declared, ConfigObject given) {
        SchemaWalk walk = new SchemaWalk();
        ConfigObject checked = walk.section(declared, given, Key.ROOT);
        if (!walk.faults.isEmpty()) {
            throw new ConfigFaults(walk.faults);
        }
        return checked;
    }

    static Set<String> names(ConfigObject declared) {
        Set<String> names = new TreeSet<>(declared.keySet());
        names.remove(ANY);
        return names;
    }

    private ConfigObject section(ConfigObject declared, ConfigObject given, Key key) {
        Map<String, ConfigValue> result = new HashMap<>();
        for (String name : new TreeSet<>(given.keySet())) {
            ConfigValue value = requireNonNull(given.get(name));
            ConfigValue rule = rule(declared, name);
            try {
                if (Schema.GROUPS.contains(key.path()) && !declared.containsKey(name)) {
                    if (value.valueType() != ConfigValueType.NULL) {
                        result.put(name, undeclaredExtension(rule, value, key.child(name)));
                    }
                } else if (rule == null) {
                    throw unknownKey(declared, key, name, value.origin());
                } else if (value.valueType() != ConfigValueType.NULL) {
                    result.put(name, check(rule, value, key.child(name)));
                }
            } catch (SetupException fault) {
                faults.add(String.valueOf(fault.getMessage()));
            }
        }
        for (String name : names(declared)) {
            result.computeIfAbsent(
                    name,
                    absent -> defaultOf(requireNonNull(rule(declared, absent)), given.origin(), key.child(absent)));
        }
        return (ConfigObject) Values.of(result, given.origin());
    }

    private static @Nullable ConfigValue rule(ConfigObject declared, String name) {
        ConfigValue named = declared.get(name);
        ConfigValue any = declared.get(ANY);
        if (named == null) {
            return any;
        }
        return any == null ? named : named.withFallback(any);
    }

    private ConfigValue undeclaredExtension(@Nullable ConfigValue rule, ConfigValue value, Key key) {
        ConfigObject engineKeys = rule instanceof ConfigObject keys ? keys : NOTHING;
        ConfigObject given = asObject(value, key);
        Map<String, ConfigValue> checkable = new HashMap<>(given);
        checkable.keySet().retainAll(engineKeys.keySet());
        Map<String, ConfigValue> result = new HashMap<>(given);
        result.putAll(section(engineKeys, (ConfigObject) Values.of(checkable, value.origin()), key));
        return Values.of(result, value.origin());
    }

    private ConfigValue defaultOf(ConfigValue rule, ConfigOrigin origin, Key key) {
        if (rule instanceof ConfigObject declared) {
            return section(declared, NOTHING.withOrigin(origin), key);
        }
        return elementRule(rule).isPresent() ? Values.of(List.of(), origin) : rule;
    }

    private ConfigValue check(ConfigValue rule, ConfigValue value, Key key) {
        return switch (rule.valueType()) {
            case OBJECT -> section((ConfigObject) rule, asObject(value, key), key);
            case LIST -> list(rule, value, key);
            case NULL -> value instanceof ConfigList ? list(rule, value, key) : scalar(value, key);
            case STRING -> {
                if (value.valueType() != ConfigValueType.STRING && value.valueType() != ConfigValueType.NUMBER) {
                    throw mismatch(value, key, "text", Values.type(value));
                }
                yield value;
            }
            case NUMBER -> {
                BigDecimal number =
                        Values.number(value).orElseThrow(() -> mismatch(value, key, "a number", Values.shown(value)));
                yield value.valueType() == ConfigValueType.NUMBER
                        ? value
                        : Values.of(number.toString(), value.origin());
            }
            case BOOLEAN ->
                Values.of(
                        Values.flag(value)
                                .orElseThrow(() -> mismatch(value, key, "true or false", Values.shown(value))),
                        value.origin());
        };
    }

    private ConfigValue list(ConfigValue rule, ConfigValue value, Key key) {
        Optional<ConfigObject> elementRule = elementRule(rule);
        if (!(value instanceof ConfigList) && (elementRule.isPresent() || !Values.isScalar(value))) {
            throw mismatch(value, key, "a list in [ ]", Values.type(value));
        }
        List<ConfigValue> checked = new ArrayList<>();
        List<ConfigValue> elements = value instanceof ConfigList list ? list : List.of(value);
        for (int index = 0; index < elements.size(); index++) {
            ConfigValue element = elements.get(index);
            Key at = key.element(index);
            try {
                if (elementRule.isPresent()) {
                    checked.add(check(elementRule.get(), element, at));
                } else {
                    // A plain list says nothing of its sections' keys, so whoever reads it checks them.
                    boolean unchecked = rule instanceof ConfigList && element instanceof ConfigObject;
                    checked.add(unchecked ? element : scalar(element, at));
                }
            } catch (SetupException fault) {
                faults.add(String.valueOf(fault.getMessage()));
            }
        }
        return Values.of(checked, value.origin());
    }

    private static Optional<ConfigObject> elementRule(ConfigValue rule) {
        return rule instanceof ConfigList list && list.size() == 1 && list.getFirst() instanceof ConfigObject element
                ? Optional.of(element)
                : Optional.empty();
    }

    private static ConfigValue scalar(ConfigValue value, Key key) {
        if (!Values.isScalar(value)) {
            throw mismatch(value, key, "text or a number", Values.type(value));
        }
        return value;
    }

    private static ConfigObject asObject(ConfigValue value, Key key) {
        if (value instanceof ConfigObject object) {
            return object;
        }
        throw mismatch(value, key, "a section in { }", Values.type(value));
    }

    private static SetupException mismatch(ConfigValue value, Key key, String expected, String found) {
        return key.invalid(value.origin(), "must be " + expected + ", not " + found + ".");
    }

    private static SetupException unknownKey(ConfigObject declared, Key parent, String name, ConfigOrigin origin) {
        Set<String> valid = names(declared);
        String[] parts = name.split("\\.", 2);
        String hint;
        if (parts.length == 2 && valid.contains(parts[0])) {
            hint = "A dot does not nest keys here; write " + parts[0] + ": { ... }.";
        } else if (valid.isEmpty()) {
            hint = parent.path() + " takes no keys.";
        } else {
            hint = Nearest.of(name, valid)
                    .map(nearest -> "Did you mean " + parent.child(nearest).path() + "?")
                    .orElse("The valid keys there are " + String.join(", ", valid) + ".");
        }
        return parent.child(name).invalid(origin, "is not a known key. " + hint);
    }
}
