package dev.laneway.core.internal.sandbox;

import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.process.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sandbox of one extension. It looks at the files anew for each child, and holds nothing of the plugin's code. */
final class ExtensionSandbox extends Sandbox {
    private static final Logger log = LoggerFactory.getLogger(ExtensionSandbox.class);
    private static final Pattern SEPARATORS = Pattern.compile("[:=,\\x00]");

    /** What a program needs to find hosts and, on NixOS, other programs. Both can lead into /run. */
    private static final List<Path> SYSTEM = List.of(Path.of("/etc/resolv.conf"), Path.of("/run/current-system"));

    /** Where npx and uvx keep what they fetch. The user's own caches are read-only, since the user runs what is in them. */
    private static final Map<String, String> CACHES =
            Map.of("XDG_CACHE_HOME", "", "npm_config_cache", "npm", "UV_TOOL_DIR", "uv-tools");

    private final Sandboxes all;
    private final Supplier<Optional<Path>> ownDirectory;
    private final List<Path> jar;

    ExtensionSandbox(Sandboxes all, Supplier<Optional<Path>> ownDirectory, Optional<Path> jar) {
        this.all = all;
        this.ownDirectory = ownDirectory;
        this.jar = jar.stream().toList();
    }

    @Override
    public boolean hides(Path path) {
        boolean isOwn = ownDirectory
                .get()
                .filter(own -> path.startsWith(ResolvedPath.of(own).real()))
                .isPresent();
        return path.startsWith("/proc") || (!isOwn && all.guarded().hides(path));
    }

    @Override
    public boolean confines() {
        try {
            return all.means().isPresent();
        } catch (IOException noChildMayStart) {
            return false;
        }
    }

    @Override
    protected void confine(ProcessBuilder child, List<Path> readable, List<Path> writable) throws IOException {
        Optional<Bubblewrap> means = all.means();
        if (means.isEmpty()) {
            return;
        }
        try {
            Optional<Path> own = ownDirectory.get().map(Path::toAbsolutePath);
            setTemporaryPlaces(child.environment(), own);
            Mounts mounts = mounts(child, own, readable, writable);
            Path program = Path.of(child.command().getFirst());
            if (hides(ResolvedPath.entry(program))
                    || hides(ResolvedPath.of(program).real())) {
                throw new IOException("the program " + program
                        + " is in a place that is hidden from agents; install it outside Laneway's home");
            }
            Path directory = ResolvedPath.of(child.directory().toPath()).real();
            Path start = mounts.isVisible(directory) ? directory : own.orElse(Mounts.TMP);
            child.command(means.get().command(mounts.finish(), start, child.command()));
        } catch (SetupException | UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private Mounts mounts(ProcessBuilder child, Optional<Path> own, List<Path> readable, List<Path> writable)
            throws IOException {
        GuardedPaths guarded = all.guarded();
        List<Path> wanted = new ArrayList<>(writable);
        wanted.addAll(all.settings().writable());
        List<ResolvedPath> granted = new WritablePaths(guarded, own, wanted)
                .granted((path, why) -> log.warn(
                        "{} may not write to {}, because {}.", child.command().getFirst(), path, why));
        if (own.isPresent()) {
            ResolvedPath directory = ResolvedPath.of(own.get());
            Optional<Path> held = guarded.heldBy(directory.real());
            if (held.isPresent()) {
                throw new IOException("its own directory holds " + held.get() + ", which is not for agents; move that");
            }
            granted.add(directory);
        }

        Mounts mounts = new Mounts(guarded);
        mounts.write(granted);
        Stream.of(named(child), readable, writable, jar)
                .flatMap(List::stream)
                .flatMap(ExtensionSandbox::steps)
                .filter(path -> path.startsWith(Mounts.TMP) && path.getNameCount() > 1)
                // A program needs what is installed around it.
                .forEach(path -> mounts.show(Mounts.TMP.resolve(path.getName(1))));
        Stream.concat(SYSTEM.stream(), readable.stream())
                .flatMap(ExtensionSandbox::steps)
                .forEach(mounts::show);
        named(child).stream()
                .map(ResolvedPath::entry)
                .filter(path -> path.startsWith(Mounts.RUN) && Files.isRegularFile(path))
                .forEach(mounts::show);
        Stream.concat(jar.stream(), certificates()).map(ResolvedPath::entry).forEach(mounts::lend);
        return mounts;
    }

    private static void setTemporaryPlaces(Map<String, String> environment, Optional<Path> own) {
        Path cache = own.orElse(Mounts.TMP).resolve(".cache");
        CACHES.forEach((name, below) ->
                environment.putIfAbsent(name, cache.resolve(below).toString()));
        if (Objects.equals(environment.get("TMPDIR"), System.getenv("TMPDIR"))) {
            environment.remove("TMPDIR");
        }
    }

    /** The absolute paths in a child's words and variables, and its directory. */
    private static List<Path> named(ProcessBuilder child) {
        return Stream.of(
                        child.command(),
                        child.environment().values(),
                        List.of(child.directory().getAbsolutePath()))
                .flatMap(words -> words.stream().flatMap(SEPARATORS::splitAsStream))
                .filter(word -> word.startsWith("/"))
                .map(Path::of)
                .toList();
    }

    private static Stream<Path> steps(Path path) {
        ResolvedPath resolved = ResolvedPath.of(path);
        return Stream.concat(resolved.links().stream(), Stream.of(resolved.real()));
    }

    /** Every child is told of the gateway's certificates, which an operator may well keep in the home. */
    private static Stream<Path> certificates() {
        return Stream.of("SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS")
                .flatMap(name -> Stream.ofNullable(System.getenv(name)))
                .map(Path::of);
    }
}
