package dev.laneway.core.plugin;

import com.typesafe.config.Config;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.core.config.Schema;
import jakarta.inject.Named;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An extension before it is built.
 *
 * @param instance the extension itself, if an embedding program made it
 */
record Declaration(
        Provided provided, Class<?> type, @Nullable Object instance) {
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
    private static final Pattern COMMENT_OR_BYTE_ORDER_MARK = Pattern.compile("#.*|\\uFEFF");

    /** Loads a class that a service file names. That class alone is loaded, and none of its code runs. */
    static Declaration of(Kind kind, String className, ClassLoader loader, Optional<String> pluginId) {
        Class<?> type;
        try {
            type = Class.forName(className, false, loader);
        } catch (ClassNotFoundException missing) {
            throw new IllegalPluginException(
                    kind.serviceFile() + " names the class " + className + ", which is missing");
        }
        if (!kind.type().isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())) {
            throw new IllegalPluginException(className + " is not a concrete class that implements "
                    + kind.type().getName());
        }
        String id = Optional.ofNullable(type.getAnnotation(Named.class))
                .map(Named::value)
                .or(() -> pluginId)
                .orElseGet(() -> type.getSimpleName().toLowerCase(Locale.ROOT));
        return new Declaration(new Provided(kind, checkId(id, "the id of " + className)), type, null);
    }

    Schema declareIn(Schema schema, Config reference) {
        return schema.with(provided.kind().group(), provided.id(), reference);
    }

    /** The class names in a service file. */
    static Set<String> classNames(URL serviceFile) throws IOException {
        try (InputStream in = open(serviceFile)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(line -> COMMENT_OR_BYTE_ORDER_MARK
                            .matcher(line)
                            .replaceAll("")
                            .strip())
                    .filter(name -> !name.isEmpty())
                    .collect(Collectors.toCollection(LinkedHashSet::new));
        }
    }

    /** Opens a resource past the JDK's cache, which would keep its jar open. */
    static InputStream open(URL resource) throws IOException {
        URLConnection connection = resource.openConnection();
        connection.setUseCaches(false);
        return connection.getInputStream();
    }

    /** Ids become directory names and keys, so they are plain. */
    static String checkId(String id, String what) {
        if (!ID.matcher(id).matches()) {
            throw new IllegalPluginException(what + " is \"" + id
                    + "\"; an id is up to 64 letters, digits, dots, dashes and underscores, from a letter or digit on");
        }
        return id;
    }
}
