package dev.laneway.core.internal.plugin;

import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo.Provided;
import jakarta.inject.Named;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pf4j.PluginRuntimeException;

/**
 * An extension as its plugin provides it, apart from any {@link ExtensionInstance}.
 *
 * @param given the extension itself, if an embedding program made it
 */
record ExtensionType(
        Provided provided,
        Class<?> implementation,
        @Nullable Object given) {
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

    static ExtensionType of(Kind kind, Class<?> implementation, Optional<String> pluginId) {
        String id = Optional.ofNullable(implementation.getAnnotation(Named.class))
                .map(Named::value)
                .or(() -> pluginId)
                .orElseGet(() -> implementation.getSimpleName().toLowerCase(Locale.ROOT));
        return new ExtensionType(
                new Provided(kind, checkId(id, "the id of " + implementation.getName())), implementation, null);
    }

    /** Ids become directory names and keys, so they are plain. */
    static String checkId(String id, String what) {
        if (!ID.matcher(id).matches()) {
            throw new PluginRuntimeException(what + " is \"" + id
                    + "\"; an id is up to 64 letters, digits, dots, dashes and underscores, from a letter or digit on");
        }
        return id;
    }
}
