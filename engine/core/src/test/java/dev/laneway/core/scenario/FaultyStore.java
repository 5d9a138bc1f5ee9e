package dev.laneway.core.scenario;

import dev.laneway.core.message.Entry;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** A store that outlasts its engines, and that a test can break. */
public final class FaultyStore {
    /** Every commit that took effect. */
    public final List<List<Change>> commits = new CopyOnWriteArrayList<>();

    public final Store contents = new MemoryStore();

    private volatile boolean full;
    private volatile CompletableFuture<Boolean> gate = CompletableFuture.completedFuture(true);
    private AtomicBoolean killed = new AtomicBoolean();

    public static List<Entry> openMessages(Store store) {
        List<Entry> open = new ArrayList<>();
        store.scanOpen(message -> open.add(store.message(message.number()).orElseThrow()));
        return open;
    }

    /** Commits fail until it is {@linkplain #mend mended}. */
    public void fill() {
        full = true;
    }

    /** Commits wait until the result is run. */
    public Runnable hold() {
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        gate = closed;
        return () -> closed.complete(true);
    }

    public void mend() {
        full = false;
    }

    /** Whatever the engine that has it open commits from now on vanishes. */
    void kill() {
        killed.set(true);
        killed = new AtomicBoolean();
    }

    /** Passes values on until the next {@link #kill}. */
    <T> Consumer<T> whileAlive(Consumer<T> consumer) {
        AtomicBoolean dead = killed;
        return value -> {
            if (!dead.get()) {
                consumer.accept(value);
            }
        };
    }

    @SuppressWarnings("unchecked")
    Store open() {
        Consumer<Object[]> commit = whileAlive(arguments -> {
            List<Change> changes = (List<Change>) arguments[2];
            gate.join();
            if (full) {
                throw new StoreException(StoreException.Kind.UNAVAILABLE, "The disk is full.", null);
            }
            contents.commit((Epoch) arguments[0], (Long) arguments[1], changes);
            commits.add(List.copyOf(changes));
        });
        return (Store) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Store.class}, (self, method, arguments) -> {
                    if (method.getName().equals("commit")) {
                        commit.accept(arguments);
                        return null;
                    }
                    try {
                        return method.invoke(contents, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
