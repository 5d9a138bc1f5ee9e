package dev.laneway.core.internal.sandbox;

import com.google.common.base.Splitter;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.process.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sandboxes of one engine. Any thread may call these methods. */
public final class Sandboxes implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Sandboxes.class);
    private static final String EXPOSED = "so they can read the gateway's tokens, configuration and messages";

    /** What every program loads. Only a gateway that runs as root could write to these. */
    private static final List<String> SYSTEM = List.of("/etc", "/lib", "/lib64", "/usr/lib", "/dev", "/proc", "/sys");

    private final String searchPath;
    private final Set<Path> hidden = new CopyOnWriteArraySet<>();
    private final Set<Path> sealed = new CopyOnWriteArraySet<>();
    private final AtomicBoolean warned = new AtomicBoolean();
    private final Runnable endFallback;
    private volatile Supplier<SandboxSettings> settings =
            () -> new SandboxSettings(false, List.of(), List.of(), Optional.empty());
    private volatile @Nullable Bubblewrap bubblewrap;

    /** Takes the gateway's {@code PATH}, on which bubblewrap is looked for. */
    public Sandboxes(String searchPath) {
        this.searchPath = searchPath;
        endFallback = new ExtensionSandbox(this, Optional::empty, Optional.empty()).serveAsFallback();
    }

    public void follow(Supplier<SandboxSettings> inForce) {
        settings = inForce;
    }

    /** Keeps children that start from now on from reading these. */
    public void hide(Collection<Path> paths) {
        hidden.addAll(paths);
    }

    /** Keeps children that start from now on from changing these, whatever they are granted. */
    public void seal(Collection<Path> paths) {
        sealed.addAll(paths);
    }

    /**
     * The sandbox of one extension.
     *
     * @param ownDirectory makes the extension's directory, and is asked only when that is needed
     * @param jar the extension's own code, which its children may run
     */
    public Sandbox of(Supplier<Path> ownDirectory, Optional<Path> jar) {
        return new ExtensionSandbox(this, () -> Optional.of(ownDirectory.get()), jar);
    }

    /**
     * Tries the sandbox, and says in a sentence or two how things stand.
     *
     * @param whoElse who is let in besides the admins and those whom the channels' settings name, as a clause
     * @throws SetupException if it is needed and does not work
     */
    public String check(SandboxSettings wanted, Optional<String> whoElse) {
        if (wanted.isOff()) {
            return "agents.defaults.sandbox is \"off\". Agents' programs are not confined, " + EXPOSED + ".";
        }
        try {
            bubblewrap();
            return "Agents' programs are confined by bubblewrap.";
        } catch (IOException failure) {
            Optional<String> others = wanted.others().or(() -> whoElse);
            if (others.isPresent()) {
                throw new SetupException(refusal(others.get(), failure), failure);
            }
            return "Agents' programs cannot be confined, " + EXPOSED + ". " + failure.getMessage()
                    + " Until then only admins can be let in, and nobody can be paired.";
        }
    }

    /** As {@link #check}, but tries nothing unless it is needed. */
    public void require(SandboxSettings wanted, Optional<String> whoElse) {
        if (wanted.others().isPresent() || whoElse.isPresent()) {
            check(wanted, whoElse);
        }
    }

    @Override
    public void close() {
        endFallback.run();
    }

    SandboxSettings settings() {
        return settings.get();
    }

    GuardedPaths guarded() {
        List<Path> secret = new ArrayList<>(hidden);
        secret.addAll(settings().hidden());
        Stream<Path> loaded = Stream.concat(
                        SYSTEM.stream(),
                        Stream.of(System.getProperty("java.home"), System.getProperty("java.class.path"), searchPath))
                .flatMap(Splitter.on(File.pathSeparator).omitEmptyStrings()::splitToStream)
                .map(Path::of);
        return new GuardedPaths(secret, Stream.concat(sealed.stream(), loaded).toList());
    }

    /**
     * Empty if a child is to start unconfined.
     *
     * @throws IOException if it may not start at all
     */
    Optional<Bubblewrap> means() throws IOException {
        SandboxSettings inForce = settings();
        if (inForce.isOff()) {
            return Optional.empty();
        }
        try {
            return Optional.of(bubblewrap());
        } catch (IOException failure) {
            if (inForce.others().isPresent()) {
                // The caller adds the full stop.
                throw new IOException(refusal(inForce.others().get(), failure).replaceFirst("\\.$", ""), failure);
            }
            if (!warned.getAndSet(true)) {
                log.warn("Agents' programs cannot be confined, {}. {}", EXPOSED, failure.getMessage());
            }
            return Optional.empty();
        }
    }

    /** Only a success is kept, so that installing it needs no restart. */
    private Bubblewrap bubblewrap() throws IOException {
        Bubblewrap known = bubblewrap;
        if (known == null) {
            known = Bubblewrap.find(searchPath);
            bubblewrap = known;
        }
        return known;
    }

    private static String refusal(String others, IOException failure) {
        return "Agents' programs cannot be confined, and " + others + ". " + failure.getMessage()
                + " To accept that whoever is let in can have an agent read the admin's token and the configuration,"
                + " set agents.defaults.sandbox: \"off\".";
    }
}
