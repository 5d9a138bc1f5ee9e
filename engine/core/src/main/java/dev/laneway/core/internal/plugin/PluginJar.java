package dev.laneway.core.internal.plugin;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.internal.schema.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.pf4j.PluginRuntimeException;
import org.pf4j.PluginWrapper;

/** A jar that pf4j has loaded. Loading reads its manifest, service files, defaults and entry points, and runs no code. */
record PluginJar(JarManager manager, PluginWrapper wrapper, boolean isCopy) {
    /**
     * Turns a jar into a {@link Plugin}, or tells {@code broken} exactly why it is none.
     *
     * @param copy whether to load a private copy, and only if every byte of it is right: the jar may be half written
     */
    static Optional<Plugin> load(Path jar, boolean copy, Workspace workspace, Consumer<PluginInfo> broken) {
        String fileName = String.valueOf(jar.getFileName());
        PluginInfo info = describe(new Manifest(), fileName, Optional.of(jar));
        Path content = jar;
        JarManager manager = new JarManager(jar);
        try {
            if (copy) {
                content = workspace.copy(jar);
                verifyChecksums(content);
            }
            // While the file is open here, pf4j and the loader share its index instead of each reading it again.
            try (JarFile file = new JarFile(content.toFile())) {
                Manifest manifest = Objects.requireNonNullElseGet(file.getManifest(), Manifest::new);
                info = describe(manifest, fileName, info.jar());
                ExtensionType.checkId(
                        id(manifest).orElseThrow(() -> new PluginRuntimeException("its manifest has no Plugin-Id")),
                        "its Plugin-Id");
                PluginWrapper loaded = manager.getPlugin(manager.loadPlugin(content));
                return Optional.of(new PluginJar(manager, loaded, copy).plugin(info, workspace));
            }
        } catch (IOException | RuntimeException | LinkageError failure) {
            manager.unloadPlugins();
            if (!content.equals(jar)) {
                Workspace.delete(content);
            }
            broken.accept(info.withProblem(
                    failure instanceof IOException io ? unreadable(jar, io) : Failures.describe(failure)));
            return Optional.empty();
        }
    }

    static Optional<String> id(Manifest manifest) {
        return Optional.of(header(manifest, "Plugin-Id")).filter(id -> !id.isEmpty());
    }

    /** What a manifest says, even one that pf4j would refuse. */
    static PluginInfo describe(Manifest manifest, String unnamed, Optional<Path> jar) {
        return new PluginInfo(
                id(manifest).orElse(unnamed),
                header(manifest, "Plugin-Version"),
                jar,
                header(manifest, "Plugin-Description"),
                List.of(),
                Optional.empty());
    }

    void start() {
        if (!wrapper.getPluginState().isStarted()) {
            manager.startPlugin(wrapper.getPluginId());
        }
    }

    /** Blocks for a few seconds if the plugin has left threads behind. */
    void stopAndUnload() {
        manager.stopPlugin(wrapper.getPluginId());
        manager.unloadPlugin(wrapper.getPluginId());
        if (isCopy) {
            Workspace.delete(wrapper.getPluginPath());
        }
    }

    private Plugin plugin(PluginInfo info, Workspace workspace) {
        List<ExtensionType> types = Stream.of(Kind.values())
                .flatMap(kind -> Services.of(kind).stream()
                        .<Class<?>>flatMap(
                                service -> manager.getExtensionClasses(service, wrapper.getPluginId()).stream())
                        .filter(found -> Services.isOf(kind, found))
                        .distinct()
                        .map(found -> ExtensionType.of(kind, found, Optional.of(info.id()))))
                .toList();
        if (types.isEmpty()) {
            throw new PluginRuntimeException(
                    "it provides nothing: no service file in META-INF/services names a class for "
                            + Stream.of(Kind.values())
                                    .map(kind -> kind.type().getName())
                                    .collect(Collectors.joining(" or ")));
        }
        try {
            ClassLoader loader = wrapper.getPluginClassLoader();
            Plugin plugin = new Plugin(info, loader, types, Schema.reference(loader), workspace, this);
            // A section that is no object must fail here, as this jar's fault, and not when all are put together.
            plugin.declareIn(Schema.of(ConfigFactory.empty()));
            return plugin;
        } catch (ConfigException malformed) {
            throw new PluginRuntimeException("its reference.conf is not valid: " + malformed.getMessage());
        }
    }

    private static String header(Manifest manifest, String name) {
        return Objects.requireNonNullElse(manifest.getMainAttributes().getValue(name), "")
                .strip();
    }

    private static void verifyChecksums(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                    in.transferTo(OutputStream.nullOutputStream());
                    if (in.getChecksum().getValue() != entry.getCrc()) {
                        throw new ZipException("wrong checksum of " + entry.getName());
                    }
                }
            }
        }
    }

    private static String unreadable(Path jar, IOException failure) {
        if (!Files.isRegularFile(jar)) {
            return Files.exists(jar) ? "it is not a file" : "the file does not exist";
        }
        return failure instanceof ZipException
                ? "it is not a jar, or not a complete one (" + failure.getMessage() + ")"
                : "it cannot be read: " + failure;
    }
}
