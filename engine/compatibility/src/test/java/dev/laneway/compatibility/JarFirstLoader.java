package dev.laneway.compatibility;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** Prefers a jar's classes to those of the same name on the class path. For one thread at a time. */
final class JarFirstLoader extends URLClassLoader {
    JarFirstLoader(Path jar) throws IOException {
        super(new URL[] {jar.toUri().toURL()}, ClassLoader.getSystemClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (findResource(name.replace('.', '/') + ".class") == null) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded == null ? findClass(name) : loaded;
    }
}
