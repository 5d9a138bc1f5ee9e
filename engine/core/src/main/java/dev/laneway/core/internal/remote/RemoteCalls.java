package dev.laneway.core.internal.remote;

import com.google.common.base.Throwables;
import com.google.common.reflect.AbstractInvocationHandler;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import java.lang.reflect.Method;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the calls of an interface into requests to one unit or node. */
final class RemoteCalls extends AbstractInvocationHandler {
    private final Class<?> calls;
    private final Wire wire;
    private final Threads threads;
    private final Function<byte[], CompletableFuture<byte[]>> send;

    RemoteCalls(Class<?> calls, Wire wire, Threads threads, Function<byte[], CompletableFuture<byte[]>> send) {
        this.calls = calls;
        this.wire = wire;
        this.threads = threads;
        this.send = send;
    }

    @Override
    protected Object handleInvocation(Object proxy, Method method, @Nullable Object[] arguments) {
        return send.apply(wire.request(calls, method, arguments))
                .handleAsync(
                        (answer, failure) -> {
                            if (failure != null) {
                                throw unanswered(failure);
                            }
                            return wire.readAnswer(method, answer);
                        },
                        work -> threads.startVirtual("An answer from another node", work));
    }

    private static StoreException unanswered(Throwable failure) {
        return new StoreException(
                StoreException.Kind.UNKNOWN,
                "Another node did not answer: "
                        + Throwables.getRootCause(failure).getMessage(),
                failure);
    }
}
