package dev.laneway.core.internal.plugin;

import java.util.Optional;

/**
 * One built extension. Plugin code is reached only through {@link #call}, so that it always runs under its own context
 * class loader.
 */
public interface Extension<T> {
    /** The id that configuration knows it by. */
    String id();

    /** The plugin that provides it, for the log. */
    String plugin();

    /** What a tool or a command said of itself. */
    Optional<Declaration> declaration();

    /** Whether it has a capability. Runs no plugin code. */
    boolean is(Class<?> capability);

    /** Runs plugin code on the calling thread. */
    <R> R call(Call<T, R> call) throws Exception;

    /** Keeps the extension open and its plugin loaded, even once it is replaced or removed. Never blocks. */
    Pin pin();

    /** A call into an extension. */
    @FunctionalInterface
    interface Call<T, R> {
        R on(T extension) throws Exception;
    }

    /** Keeps an extension in use. Closing never blocks, and a second close does nothing. */
    interface Pin extends AutoCloseable {
        @Override
        void close();
    }
}
