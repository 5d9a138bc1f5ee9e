package dev.laneway.core.internal.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.pf4j.ClassLoadingStrategy;
import org.pf4j.PluginClassLoader;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginManager;

/**
 * A plugin's class loader. It sees the JDK, the shared packages and its own jar, in that order, so a bundled copy of
 * the SDK is ignored. The host's loader is no ancestor, so none of its resources or services show either.
 */
final class IsolatedLoader extends PluginClassLoader {
    private static final ClassLoader SHARED = new SharedPackages();

    IsolatedLoader(PluginManager manager, PluginDescriptor descriptor, Path jar) {
        super(manager, descriptor, SHARED, ClassLoadingStrategy.APD);
        addFile(jar.toFile());
    }

    /** pf4j would share itself. */
    @Override
    protected boolean shouldDelegateToParent(String className) {
        return false;
    }

    @Override
    public void close() throws IOException {
        // Reading a resource by its URL leaves the jar open in a cache of the JDK. A loader closes that entry only if
        // it has itself read through it.
        try (InputStream manifest = getResourceAsStream(JarFile.MANIFEST_NAME)) {
            super.close();
        }
    }

    private static final class SharedPackages extends ClassLoader {
        private static final List<String> PREFIXES =
                List.of("dev.laneway.sdk.", "org.slf4j.", "com.typesafe.config.", "jakarta.inject.", "org.jspecify.");

        static {
            registerAsParallelCapable();
        }

        SharedPackages() {
            super("laneway-sdk", getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            for (String prefix : PREFIXES) {
                if (name.startsWith(prefix)) {
                    return Class.forName(name, false, IsolatedLoader.class.getClassLoader());
                }
            }
            throw new ClassNotFoundException(name);
        }
    }
}
