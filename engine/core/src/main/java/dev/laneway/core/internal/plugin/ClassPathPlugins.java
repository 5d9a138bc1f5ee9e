package dev.laneway.core.internal.plugin;

import com.typesafe.config.ConfigFactory;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.pf4j.PluginRuntimeException;

/**
 * The extensions in an embedding program's own service files. Those from a jar with a Plugin-Id form that plugin; any
 * other belongs to a plugin of its own id.
 */
final class ClassPathPlugins {
    private ClassPathPlugins() {}

    static List<Plugin> find(ClassLoader loader, Workspace workspace, Consumer<PluginInfo> broken) {
        Map<PluginInfo, List<ExtensionType>> found = new LinkedHashMap<>();

        for (Kind kind : Kind.values()) {
            // The same jar may be on a class path twice.
            Set<String> seen = new HashSet<>();
            for (Class<?> service : Services.of(kind)) {
                for (Listed listed : listedUnder(service, loader)) {
                    if (!seen.add(listed.className)) {
                        continue;
                    }
                    try {
                        Class<?> implementation = ServiceFileFinder.load(service, listed.className, loader);
                        if (Services.isOf(kind, implementation)) {
                            ExtensionType type = ExtensionType.of(kind, implementation, PluginJar.id(listed.manifest));
                            found.computeIfAbsent(
                                            PluginJar.describe(
                                                    listed.manifest,
                                                    type.provided().id(),
                                                    Optional.empty()),
                                            first -> new ArrayList<>())
                                    .add(type);
                        }
                    } catch (PluginRuntimeException | LinkageError failure) {
                        broken.accept(PluginJar.describe(listed.manifest, listed.className, Optional.empty())
                                .withProblem(Failures.describe(failure)));
                    }
                }
            }
        }
        List<Plugin> plugins = new ArrayList<>();
        found.forEach((info, types) -> {
            try {
                plugins.add(new Plugin(info, loader, types, ConfigFactory.empty(), workspace, null));
            } catch (PluginRuntimeException failure) {
                broken.accept(info.withProblem(Failures.describe(failure)));
            }
        });
        return plugins;
    }

    private static List<Listed> listedUnder(Class<?> service, ClassLoader loader) {
        String path = ServiceFileFinder.serviceFile(service);
        List<Listed> listed = new ArrayList<>();
        for (URL serviceFile : loader.resources(path).toList()) {
            Manifest manifest = manifestBeside(serviceFile, path);
            ServiceFileFinder.classNames(serviceFile).forEach(className -> listed.add(new Listed(className, manifest)));
        }
        return listed;
    }

    private static Manifest manifestBeside(URL serviceFile, String path) {
        String address = serviceFile.toString().replace(path, JarFile.MANIFEST_NAME);
        try (InputStream in = ServiceFileFinder.open(URI.create(address).toURL())) {
            return new Manifest(in);
        } catch (IOException | IllegalArgumentException none) {
            return new Manifest();
        }
    }

    private record Listed(String className, Manifest manifest) {}
}
