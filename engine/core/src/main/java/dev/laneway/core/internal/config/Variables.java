package dev.laneway.core.internal.config;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Replaces <code>${NAME}</code> in values. <code>$${</code> is a literal <code>${</code>. */
public final class Variables {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$\\{|\\$\\{([^{}]*+)}");
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final List<String> MARK = List.of("from the environment");

    private final Map<String, String> environment;

    public Variables(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Whether a variable went into this value. */
    public static boolean filled(ConfigValue value) {
        return value.origin().comments().equals(MARK);
    }

    /** A variable's value in the form that {@link #expand} leaves as it is; null if it is not set. */
    @Nullable
    public ConfigValue literal(String name, ConfigOrigin origin) {
        String value = environment.get(name);
        return value == null ? null : Values.of(value.replace("${", "$${"), origin.withComments(MARK));
    }

    public ConfigValue expand(ConfigValue value, Key key) {
        if (value instanceof ConfigObject object) {
            Map<String, ConfigValue> expanded = new HashMap<>();
            object.forEach((name, child) -> expanded.put(name, expand(child, key.child(name))));
            return Values.of(expanded, value.origin());
        }
        if (value instanceof ConfigList list) {
            List<ConfigValue> expanded = new ArrayList<>();
            list.forEach(element -> expanded.add(expand(element, key.element(expanded.size()))));
            return Values.of(expanded, value.origin());
        }
        if (value.unwrapped() instanceof String text && text.contains("${")) {
            String expanded = REFERENCE
                    .matcher(text)
                    .replaceAll(match -> Matcher.quoteReplacement(
                            match.group(1) == null
                                    ? "${"
                                    : lookUp(match.group(1).strip(), key, value.origin())));
            return Values.of(expanded, value.origin().withComments(MARK));
        }
        return value;
    }

    private String lookUp(String name, Key key, ConfigOrigin origin) {
        if (!NAME.matcher(name).matches()) {
            throw key.invalid(origin, "has a ${...} that is not a variable's name. Write $${ for a literal ${.");
        }
        String value = environment.get(name);
        if (value == null) {
            throw key.invalid(origin, "needs the environment variable " + name + ", which is not set.");
        }
        return value;
    }
}
