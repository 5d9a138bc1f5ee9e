package dev.laneway.acceptance.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.tool.Tool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Installs a runtime, a channel or a tool of one class as a third party's plugin. It has one setting, {@code text}. */
public final class PluginJar {
    private static final Map<Class<?>, String> SECTIONS =
            Map.of(ChannelAdapter.class, "channels.", AgentRuntime.class, "runtimes.", Tool.class, "plugins.");

    private PluginJar() {}

    /** Writes the jar, or replaces it. It bundles each library of which a class is given. */
    public static void install(Program program, String id, Class<?> extension, Class<?>... libraries)
            throws IOException {
        Class<?> kind = SECTIONS.keySet().stream()
                .filter(each -> each.isAssignableFrom(extension))
                .findFirst()
                .orElseThrow();
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        Map.of("Plugin-Id", id, "Plugin-Version", "1.0.0", "Plugin-Requires", "^1.0")
                .forEach(manifest.getMainAttributes()::putValue);
        Path file = Files.createDirectories(program.home().resolve("plugins")).resolve(id + ".jar");
        String code = extension.getName().replace('.', '/') + ".class";
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
            add(jar, code, extension.getResourceAsStream("/" + code));
            jar.putNextEntry(new JarEntry("META-INF/services/" + kind.getName()));
            jar.write(extension.getName().getBytes(UTF_8));
            jar.putNextEntry(new JarEntry("reference.conf"));
            jar.write((SECTIONS.get(kind) + id + ".text = null").getBytes(UTF_8));
            for (Class<?> library : libraries) {
                bundle(jar, library);
            }
        }
    }

    private static void bundle(JarOutputStream jar, Class<?> library) throws IOException {
        try (JarFile source = new JarFile(
                library.getProtectionDomain().getCodeSource().getLocation().getPath())) {
            for (JarEntry entry : Collections.list(source.entries())) {
                if (!entry.isDirectory() && !entry.getName().startsWith("META-INF/")) {
                    add(jar, entry.getName(), source.getInputStream(entry));
                }
            }
        }
    }

    private static void add(JarOutputStream jar, String name, InputStream content) throws IOException {
        try (content) {
            jar.putNextEntry(new JarEntry(name));
            content.transferTo(jar);
        }
    }
}
