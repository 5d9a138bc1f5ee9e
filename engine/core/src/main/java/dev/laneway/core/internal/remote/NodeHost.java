package dev.laneway.core.internal.remote;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.laneway.core.cluster.Host;
import dev.laneway.core.cluster.Release;
import dev.laneway.core.internal.time.SerialExecutor;
import dev.laneway.core.time.Threads;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Passes what the cluster asks of this node to the engine's parts, off the cluster's threads. */
final class NodeHost implements Host {
    private final Wire wire;
    private final Threads threads;
    private final Map<String, UnitHost> hostsByPrefix = new ConcurrentHashMap<>();
    private final Map<String, Method> methodsByName = new ConcurrentHashMap<>();
    private final Map<Class<?>, Function<String, ?>> implementations = new ConcurrentHashMap<>();
    private final Map<String, SerialExecutor> executorsByUnit = new ConcurrentHashMap<>();
    private final Set<String> hosted = ConcurrentHashMap.newKeySet();
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
    private volatile Supplier<CompletableFuture<Void>> beforeHandOver = () -> CompletableFuture.completedFuture(null);

    NodeHost(Wire wire, Threads threads) {
        this.wire = wire;
        this.threads = threads;
    }

    void add(String prefix, UnitHost host) {
        hostsByPrefix.put(prefix, host);
    }

    void serve(Class<?> calls, Function<String, ?> ofUnit) {
        implementations.put(calls, ofUnit);
        for (Method method : calls.getDeclaredMethods()) {
            method.setAccessible(true);
            if (methodsByName.put(Wire.nameOf(calls, method), method) != null) {
                throw new IllegalArgumentException("Two calls have the name " + Wire.nameOf(calls, method));
            }
        }
    }

    <T> T served(Class<T> calls, String unit) {
        return calls.cast(requireNonNull(implementations.get(calls)).apply(unit));
    }

    void onMembersChanged(Runnable watcher) {
        watchers.add(watcher);
    }

    void beforeHandOver(Supplier<CompletableFuture<Void>> step) {
        beforeHandOver = step;
    }

    List<String> hosted() {
        return List.copyOf(hosted);
    }

    @Override
    public CompletableFuture<Void> take(String unit, String owner, Runnable giveUp) {
        return on(executorOf(unit), () -> hostOf(unit).take(unit, owner, giveUp))
                .thenRun(() -> hosted.add(unit));
    }

    @Override
    public CompletableFuture<Void> release(String unit, Release how) {
        hosted.remove(unit);
        CompletableFuture<Void> released =
                on(executorOf(unit), () -> hostOf(unit).release(unit, how));
        return how == Release.HAND_OVER ? released.thenCompose(done -> beforeHandOver.get()) : released;
    }

    @Override
    public CompletableFuture<byte[]> answer(@Nullable String unit, byte[] request) {
        Executor executor = unit == null ? work -> threads.startVirtual("A call to this node", work) : executorOf(unit);
        return on(executor, () -> {
                    Wire.Request call = wire.readRequest(request, methodsByName::get);
                    return invoke(call, requireNonNullElse(unit, ""))
                            .thenApply(value -> wire.answer(call.method(), value));
                })
                .exceptionally(wire::failure);
    }

    @Override
    public void membersChanged() {
        watchers.forEach(Runnable::run);
    }

    private CompletableFuture<?> invoke(Wire.Request call, String unit) {
        Method method = call.method();
        try {
            return (CompletableFuture<?>) method.invoke(
                    served(method.getDeclaringClass(), unit), call.arguments().toArray());
        } catch (InvocationTargetException e) {
            return CompletableFuture.failedFuture(requireNonNull(e.getCause()));
        } catch (IllegalAccessException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private UnitHost hostOf(String unit) {
        return requireNonNull(hostsByPrefix.get(Units.prefixOf(unit)), unit);
    }

    private Executor executorOf(String unit) {
        return executorsByUnit.computeIfAbsent(unit, name -> new SerialExecutor(threads, "The calls to " + name));
    }

    private static <T> CompletableFuture<T> on(Executor executor, Supplier<CompletableFuture<T>> work) {
        return CompletableFuture.completedFuture(work).thenComposeAsync(Supplier::get, executor);
    }
}
