package dev.laneway.core.internal.plugin;

import dev.laneway.core.api.PluginInfo;
import dev.laneway.sdk.process.Sandbox;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An extension, open for as long as anybody holds it. The host is the first holder, and lets go when the extension is
 * replaced or removed. A count that has reached zero never rises again.
 */
final class BuiltExtension<T> implements Extension<T> {
    private static final Logger log = LoggerFactory.getLogger(BuiltExtension.class);

    private final PluginInfo.Provided provided;
    private final String plugin;
    private final ClassLoader loader;
    private final Sandbox sandbox;
    private final T instance;
    private final @Nullable Declaration declaration;
    private final AtomicInteger holders = new AtomicInteger(1);
    private final Pin hostPin = newPin();
    private final AtomicBoolean closing = new AtomicBoolean();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    BuiltExtension(
            PluginInfo.Provided provided,
            String plugin,
            ClassLoader loader,
            Sandbox sandbox,
            T instance,
            @Nullable Declaration declaration) {
        this.provided = provided;
        this.plugin = plugin;
        this.loader = loader;
        this.sandbox = sandbox;
        this.instance = instance;
        this.declaration = declaration;
    }

    @Override
    public String id() {
        return provided.id();
    }

    @Override
    public String plugin() {
        return plugin;
    }

    @Override
    public Optional<Declaration> declaration() {
        return Optional.ofNullable(declaration);
    }

    @Override
    public boolean is(Class<?> capability) {
        return capability.isInstance(instance);
    }

    @Override
    public <R> R call(Call<T, R> call) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return sandbox.call(() -> call.on(instance));
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Override
    public Pin pin() {
        return tryPin().orElse(() -> {});
    }

    /** Empty if the last holder has let go. */
    Optional<Pin> tryPin() {
        return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0
                ? Optional.empty()
                : Optional.of(newPin());
    }

    @SuppressWarnings("unchecked") // The instance is checked, and nothing else has the type T.
    <U> Extension<U> as(Class<U> type) {
        if (!is(type)) {
            throw new ClassCastException(provided + " is no " + type.getName());
        }
        return (Extension<U>) this;
    }

    /** Ends the host's hold. The answer completes once the extension is closed, or has had its time. */
    CompletableFuture<?> retire() {
        hostPin.close();
        return closed;
    }

    /** Begins to close, whoever still holds the extension. */
    void close(Duration limit) {
        if (closing.compareAndSet(false, true)) {
            Thread.ofVirtual().name("close-" + id()).start(() -> {
                try {
                    closeInstance(limit);
                } finally {
                    closed.complete(true);
                }
            });
        }
    }

    private void closeInstance(Duration limit) {
        // A channel is stopped by its supervisor, and drop strategies and debounce providers hold nothing.
        boolean isClosedHere = switch (provided.kind()) {
            case RUNTIME, FILTER, TOOL, COMMAND, LISTENER -> true;
            case CHANNEL, DROP_STRATEGY, DEBOUNCE_DEFAULTS -> false;
        };
        if (isClosedHere && instance instanceof AutoCloseable closeable) {
            try {
                TimedCall.run(
                        plugin,
                        loader,
                        limit,
                        () -> sandbox.call(() -> {
                            closeable.close();
                            return true;
                        }),
                        late -> {});
            } catch (ExecutionException failure) {
                log.warn("Plugin {}: closing {} failed: {}", plugin, provided, TimedCall.describe(failure));
            }
        }
    }

    private Pin newPin() {
        AtomicBoolean open = new AtomicBoolean(true);
        return () -> {
            if (open.getAndSet(false) && holders.decrementAndGet() == 0) {
                close(Plugin.TIME_LIMIT);
            }
        };
    }
}
