package dev.laneway.core.internal.remote;

import com.google.common.base.Suppliers;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Requests and answers as bytes. A request is its call's name and its arguments; an answer is a failure or null, and a value.
 *
 * <p>Plain data is records, enums, the engine's sealed interfaces, collections, {@code Optional}, times, texts, numbers and
 * {@code byte[]}. Everything goes by name, and a name that a node does not know is passed over, so that nodes of two
 * versions understand each other during an upgrade.
 */
final class Wire {
    /** Made on first use, which a lone node never reaches. */
    private final Supplier<WireJson> json;

    Wire(Store store) {
        json = Suppliers.memoize(() -> new WireJson(store));
    }

    static String nameOf(Class<?> calls, Method method) {
        return calls.getSimpleName() + "." + method.getName();
    }

    byte[] request(Class<?> calls, Method method, @Nullable Object[] arguments) {
        WireJson.Writer out = json.get().writer().add(String.class, nameOf(calls, method));
        Type[] types = method.getGenericParameterTypes();
        for (int i = 0; i < types.length; i++) {
            out.add(types[i], arguments[i]);
        }
        return out.bytes();
    }

    Request readRequest(byte[] request, Function<String, @Nullable Method> methods) {
        try (WireJson.Reader in = json.get().reader(request)) {
            String name = String.valueOf(in.next(String.class));
            Method method = methods.apply(name);
            if (method == null) {
                throw new StoreException("A node does not know the call " + name + ". Is its version older?", null);
            }
            List<@Nullable Object> arguments = new ArrayList<>();
            for (Type type : method.getGenericParameterTypes()) {
                arguments.add(in.next(type));
            }
            return new Request(method, arguments);
        }
    }

    byte[] answer(Method method, @Nullable Object value) {
        return json.get()
                .writer()
                .add(Failure.class, null)
                .add(resultOf(method), value)
                .bytes();
    }

    byte[] failure(Throwable thrown) {
        return json.get().writer().add(Failure.class, Failure.of(thrown)).bytes();
    }

    /** Throws what the call threw. */
    @Nullable
    Object readAnswer(Method method, byte[] answer) {
        try (WireJson.Reader in = json.get().reader(answer)) {
            if (in.next(Failure.class) instanceof Failure failure) {
                throw failure.asException();
            }
            return in.next(resultOf(method));
        }
    }

    <T> byte[] write(Class<T> type, T value) {
        return json.get().writer().add(type, value).bytes();
    }

    <T> T read(Class<T> type, byte[] bytes) {
        try (WireJson.Reader in = json.get().reader(bytes)) {
            Object value = in.next(type);
            if (value == null) {
                throw new StoreException("A node sent null in the place of a " + type.getSimpleName() + ".", null);
            }
            return type.cast(value);
        }
    }

    private static Type resultOf(Method method) {
        return ((ParameterizedType) method.getGenericReturnType()).getActualTypeArguments()[0];
    }

    record Request(Method method, List<@Nullable Object> arguments) {}

    /** What callers tell apart: a failure of the store, a bad argument, and anything else. */
    record Failure(StoreException.@Nullable Kind ofStore, boolean isBadArgument, String message) {
        static Failure of(Throwable thrown) {
            Throwable cause = Futures.causeOf(thrown);
            String message = String.valueOf(cause.getMessage());
            if (cause instanceof StoreException store) {
                return new Failure(store.kind(), false, message);
            }
            if (!(cause instanceof IllegalArgumentException || cause instanceof IllegalStateException)) {
                LoggerFactory.getLogger(Wire.class).error("A call from another node failed", cause);
            }
            return new Failure(null, cause instanceof IllegalArgumentException, message);
        }

        RuntimeException asException() {
            if (ofStore != null) {
                return new StoreException(ofStore, message, null);
            }
            return isBadArgument ? new IllegalArgumentException(message) : new IllegalStateException(message);
        }
    }
}
