package dev.laneway.core.internal.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.core.api.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLConnection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pf4j.ExtensionDescriptor;
import org.pf4j.ExtensionFinder;
import org.pf4j.ExtensionWrapper;
import org.pf4j.PluginManager;
import org.pf4j.PluginRuntimeException;
import org.pf4j.processor.ExtensionStorage;

/**
 * Finds extensions in {@code META-INF/services}. pf4j's own finders log a class that does not load and go on; this one
 * throws, so that the jar is named with its cause. It loads only the classes named, and runs none of their code.
 */
record ServiceFileFinder(PluginManager manager) implements ExtensionFinder {
    @Override
    public <T> List<ExtensionWrapper<T>> find(Class<T> service, String pluginId) {
        ClassLoader loader = manager.getPluginClassLoader(pluginId);
        return loader.resources(serviceFile(service))
                .flatMap(file -> classNames(file).stream())
                .map(name -> new ExtensionWrapper<T>(
                        new ExtensionDescriptor(0, load(service, name, loader)), manager.getExtensionFactory()))
                .toList();
    }

    @Override
    public <T> List<ExtensionWrapper<T>> find(Class<T> service) {
        return manager.getPlugins().stream()
                .flatMap(plugin -> find(service, plugin.getPluginId()).stream())
                .toList();
    }

    @Override
    @SuppressWarnings("rawtypes") // As pf4j declares it.
    public List<ExtensionWrapper> find(String pluginId) {
        return Stream.of(Kind.values())
                .<ExtensionWrapper>flatMap(kind -> find(kind.type(), pluginId).stream())
                .toList();
    }

    @Override
    public Set<String> findClassNames(String pluginId) {
        return find(pluginId).stream()
                .map(found -> found.getDescriptor().extensionClass.getName())
                .collect(Collectors.toSet());
    }

    static String serviceFile(Class<?> service) {
        return "META-INF/services/" + service.getName();
    }

    static Class<?> load(Class<?> service, String className, ClassLoader loader) {
        Class<?> type;
        try {
            type = Class.forName(className, false, loader);
        } catch (ClassNotFoundException missing) {
            throw new PluginRuntimeException(
                    serviceFile(service) + " names the class " + className + ", which is missing");
        }
        if (!service.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())) {
            throw new PluginRuntimeException(
                    className + " is not a concrete class that implements " + service.getName());
        }
        return type;
    }

    static Set<String> classNames(URL serviceFile) {
        Set<String> names = new LinkedHashSet<>();
        try (InputStream in = open(serviceFile)) {
            ExtensionStorage.read(new StringReader(new String(in.readAllBytes(), UTF_8).replace("\uFEFF", "")), names);
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot read " + serviceFile, failure);
        }
        return names;
    }

    /** Opens a resource past the JDK's cache, which would keep its jar open. */
    static InputStream open(URL resource) throws IOException {
        URLConnection connection = resource.openConnection();
        connection.setUseCaches(false);
        return connection.getInputStream();
    }
}
