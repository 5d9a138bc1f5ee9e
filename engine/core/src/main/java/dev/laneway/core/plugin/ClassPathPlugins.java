package dev.laneway.core.plugin;

import com.typesafe.config.ConfigFactory;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * The extensions in an embedding program's own service files. Those from a jar with a Plugin-Id form that plugin; any
 * other belongs to a plugin of its own id.
 */
record ClassPathPlugins(List<Plugin> plugins, List<PluginInfo> broken) {
    static ClassPathPlugins find(ClassLoader loader, Workspace workspace) {
        Map<PluginInfo, List<Declaration>> found = new LinkedHashMap<>();
        List<PluginInfo> broken = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            // The same jar may be on a class path twice.
            Set<String> seen = new HashSet<>();
            for (URL serviceFile : loader.resources(kind.serviceFile()).toList()) {
                PluginManifest manifest = manifestBeside(serviceFile, kind);
                for (String className : classNames(serviceFile)) {
                    if (!seen.add(className)) {
                        continue;
                    }
                    try {
                        Declaration declaration = Declaration.of(kind, className, loader, manifest.id());
                        found.computeIfAbsent(
                                        manifest.info(declaration.provided().id(), Optional.empty()),
                                        first -> new ArrayList<>())
                                .add(declaration);
                    } catch (IllegalPluginException | LinkageError failure) {
                        broken.add(manifest.info(className, Optional.empty()).withProblem(Failures.describe(failure)));
                    }
                }
            }
        }
        List<Plugin> plugins = new ArrayList<>();
        found.forEach((info, declarations) -> {
            try {
                plugins.add(new Plugin(info, loader, declarations, ConfigFactory.empty(), workspace, () -> {}));
            } catch (IllegalPluginException failure) {
                broken.add(info.withProblem(Failures.describe(failure)));
            }
        });
        return new ClassPathPlugins(plugins, broken);
    }

    private static Set<String> classNames(URL serviceFile) {
        try {
            return Declaration.classNames(serviceFile);
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot read " + serviceFile, failure);
        }
    }

    private static PluginManifest manifestBeside(URL serviceFile, Kind kind) {
        String address = serviceFile.toString().replace(kind.serviceFile(), JarFile.MANIFEST_NAME);
        try (InputStream in = Declaration.open(URI.create(address).toURL())) {
            return PluginManifest.of(new Manifest(in));
        } catch (IOException | IllegalArgumentException none) {
            return PluginManifest.of(new Manifest());
        }
    }
}
