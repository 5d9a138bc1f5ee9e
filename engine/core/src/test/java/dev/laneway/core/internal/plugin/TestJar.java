package dev.laneway.core.internal.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import dev.laneway.core.api.Kind;
import dev.laneway.sdk.runtime.AgentRuntime;
import jakarta.inject.Inject;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles and packs a real plugin jar. Its classes are in the package {@code p}, and on no class path. */
final class TestJar {
    private static final String IMPORTS = """
            package p;
            import com.typesafe.config.*;
            import dev.laneway.sdk.*;
            import dev.laneway.sdk.channel.*;
            import dev.laneway.sdk.command.*;
            import dev.laneway.sdk.event.*;
            import dev.laneway.sdk.filter.*;
            import dev.laneway.sdk.queue.*;
            import dev.laneway.sdk.runtime.*;
            import dev.laneway.sdk.tool.*;
            import jakarta.inject.*;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;
            """;

    private static final Map<String, Map<String, byte[]>> COMPILED = new ConcurrentHashMap<>();

    private final Map<String, String> headers = new LinkedHashMap<>();
    private final Map<String, byte[]> entries = new LinkedHashMap<>();

    TestJar(String id) {
        header("Plugin-Id", id).header("Plugin-Version", "1.0").header("Plugin-Requires", ">=1.0.0 & <2.0.0");
    }

    /** A runtime with these members, whose {@code get} answers the expression. */
    static TestJar runtime(String id, String members, String answer) {
        return new TestJar(id).service(Kind.RUNTIME, "p.Agent").code("""
                class Agent implements AgentRuntime, java.util.concurrent.Callable<Object> {
                    %s
                    public RunResult run(Turn turn) { return RunResult.done(); }
                    public Object call() throws Exception { return %s; }
                }
                """.formatted(members, answer));
    }

    /** A runtime that answers its word from a class that it loads only when asked, and notes in a file that it closed. */
    static TestJar saying(String id, String word) {
        return runtime(id, """
                        final Path state;
                        @Inject Agent(@StateDirectory Path state) { this.state = state; }
                        static class Lazy {
                            static String word() throws Exception {
                                try (var in = Lazy.class.getResource("/word").openStream()) { return new String(in.readAllBytes()); }
                            }
                        }
                        public void close() {
                            try { Files.writeString(state.resolve("closed-" + Lazy.word()), ""); }
                            catch (Exception failure) { throw new IllegalStateException(failure); }
                        }
                        """, "Lazy.word()").file("word", word);
    }

    static TestJar channel(String id, String members) {
        return new TestJar(id).service(Kind.CHANNEL, "p.Chat").code("""
                class Chat implements ChannelAdapter {
                    %s
                    public void start(ChannelContext context) {}
                    public SendResult send(OutboundMessage message) { return null; }
                    public void stop() {}
                }
                """.formatted(members));
    }

    static TestJar provider(String id, String body) {
        return new TestJar(id).service(Kind.DEBOUNCE_DEFAULTS, "p.Quiet").code("""
                class Quiet implements DebounceDefaultsProvider {
                    public Map<String, Duration> channelDefaults() { %s }
                }
                """.formatted(body));
    }

    /** What a runtime made by {@link #runtime} answers. */
    static Object ask(Extension<AgentRuntime> runtime) throws Exception {
        return runtime.call(agent -> ((Callable<?>) agent).call());
    }

    static Object ask(PluginHost host, String id) throws Exception {
        Extensions.Pinned<AgentRuntime> pinned = host.runtime(id).orElseThrow();
        try (Extension.Pin pin = pinned.pin()) {
            return ask(pinned.extension());
        }
    }

    TestJar header(String name, String value) {
        headers.put(name, value);
        return this;
    }

    TestJar service(Kind kind, String className) {
        return file(ServiceFileFinder.serviceFile(kind.type()), className + "\n");
    }

    TestJar file(String name, String content) {
        entries.put(name, content.getBytes(UTF_8));
        return this;
    }

    TestJar without(String name) {
        headers.remove(name);
        entries.remove(name);
        return this;
    }

    TestJar bundling(Class<?> type) throws IOException {
        String name = type.getName().replace('.', '/') + ".class";
        try (InputStream in = type.getResourceAsStream("/" + name)) {
            entries.put(name, in.readAllBytes());
        }
        return this;
    }

    TestJar classVersion(String name, int major) {
        byte[] content = entries.get(name).clone();
        content[7] = (byte) major;
        entries.put(name, content);
        return this;
    }

    TestJar code(String source) {
        entries.putAll(COMPILED.computeIfAbsent(source, TestJar::compile));
        return this;
    }

    byte[] bytes() throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        headers.forEach(manifest.getMainAttributes()::putValue);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                jar.putNextEntry(new ZipEntry(entry.getKey()));
                jar.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }

    /** Writes in place, as {@code cp} does. */
    Path writeTo(Path jar) throws IOException {
        Files.createDirectories(jar.getParent());
        return Files.write(jar, bytes());
    }

    private static Map<String, byte[]> compile(String source) {
        try {
            Path directory = Files.createTempDirectory("test-jar");
            try {
                Path file = Files.writeString(directory.resolve("Source.java"), IMPORTS + source);
                String classPath = Stream.of(AgentRuntime.class, Config.class, Inject.class, Nullable.class)
                        .map(TestJar::location)
                        .collect(Collectors.joining(File.pathSeparator));
                ByteArrayOutputStream errors = new ByteArrayOutputStream();
                int status = ToolProvider.getSystemJavaCompiler()
                        .run(null, null, errors, "-proc:none", "-cp", classPath, file.toString());
                assertThat(status).as(errors.toString(UTF_8)).isZero();
                Map<String, byte[]> classes = new HashMap<>();
                try (Stream<Path> files = Files.list(directory)) {
                    for (Path each : files.filter(path -> !path.equals(file)).toList()) {
                        classes.put("p/" + each.getFileName(), Files.readAllBytes(each));
                    }
                }
                return classes;
            } finally {
                Workspace.delete(directory);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static String location(Class<?> type) {
        String address =
                type.getProtectionDomain().getCodeSource().getLocation().toString();
        return Path.of(java.net.URI.create(address)).toString();
    }
}
