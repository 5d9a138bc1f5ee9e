package dev.laneway.core.plugin;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.config.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Turns a jar into a {@link Plugin}, or says exactly why it is none. No plugin code runs. */
final class PluginJar {
    private PluginJar() {}

    /** Loads the jar where it lies, reading only its manifest, service files, defaults and entry points. */
    static Plugin inPlace(Path jar, Workspace workspace) throws BrokenPluginException {
        return open(jar, jar, workspace, () -> {});
    }

    /** Loads a private copy, and only if every byte of it is right: the original may be half written. */
    static Plugin copied(Path jar, Workspace workspace) throws BrokenPluginException {
        Path copy;
        try {
            copy = workspace.copy(jar);
        } catch (IOException failure) {
            throw unreadable(jar, failure);
        }
        Runnable discard = () -> Workspace.delete(copy);
        try {
            verifyChecksums(copy);
        } catch (IOException failure) {
            discard.run();
            throw unreadable(jar, failure);
        }
        return open(jar, copy, workspace, discard);
    }

    private static Plugin open(Path jar, Path content, Workspace workspace, Runnable discard)
            throws BrokenPluginException {
        PluginInfo info = unnamed(jar);
        Runnable unload = discard;
        // While the file is open here, pf4j and the loader share its index instead of each reading it again.
        try (JarFile file = new JarFile(content.toFile())) {
            PluginManifest manifest =
                    PluginManifest.of(Objects.requireNonNullElseGet(file.getManifest(), Manifest::new));
            info = manifest.info(info.id(), info.jar());
            manifest.check();
            SingleJarManager.Loaded loaded = SingleJarManager.load(content);
            unload = () -> {
                loaded.unload().run();
                discard.run();
            };
            List<Declaration> declarations = declarations(loaded.loader(), info.id());
            return new Plugin(
                    info, loaded.loader(), declarations, reference(loaded.loader(), declarations), workspace, unload);
        } catch (IOException failure) {
            unload.run();
            throw unreadable(jar, failure);
        } catch (RuntimeException | LinkageError failure) {
            unload.run();
            throw new BrokenPluginException(info, Failures.describe(failure));
        }
    }

    private static List<Declaration> declarations(ClassLoader loader, String pluginId) throws IOException {
        List<Declaration> declarations = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            URL serviceFile = loader.getResource(kind.serviceFile());
            if (serviceFile != null) {
                for (String className : Declaration.classNames(serviceFile)) {
                    declarations.add(Declaration.of(kind, className, loader, Optional.of(pluginId)));
                }
            }
        }
        if (declarations.isEmpty()) {
            throw new IllegalPluginException(
                    "it provides nothing: no service file in META-INF/services names a class for "
                            + Stream.of(Kind.values())
                                    .map(kind -> kind.type().getName())
                                    .collect(Collectors.joining(" or ")));
        }
        return declarations;
    }

    private static Config reference(ClassLoader loader, List<Declaration> declarations) {
        try {
            Config reference = Schema.reference(loader);
            // A section that is no object must fail here, as this jar's fault, and not when all are put together.
            declarations.forEach(each -> each.declareIn(Schema.of(ConfigFactory.empty()), reference));
            return reference;
        } catch (ConfigException malformed) {
            throw new IllegalPluginException("its reference.conf is not valid: " + malformed.getMessage());
        }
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

    private static BrokenPluginException unreadable(Path jar, IOException failure) {
        String problem;
        if (!Files.isRegularFile(jar)) {
            problem = Files.exists(jar) ? "it is not a file" : "the file does not exist";
        } else if (failure instanceof ZipException) {
            problem = "it is not a jar, or not a complete one (" + failure.getMessage() + ")";
        } else {
            problem = "it cannot be read: " + failure;
        }
        return new BrokenPluginException(unnamed(jar), problem);
    }

    private static PluginInfo unnamed(Path jar) {
        return PluginInfo.named(String.valueOf(jar.getFileName()), Optional.of(jar));
    }
}
