package dev.laneway.plugins.llm;

import java.lang.reflect.Proxy;
import java.util.function.UnaryOperator;

/** Lets a test watch or replace what one method of an interface returns. */
final class Intercepted {
    private Intercepted() {}

    static <T> T of(Class<T> type, T target, String methodName, UnaryOperator<Object> change) {
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Object result = method.invoke(target, arguments);
                    return method.getName().equals(methodName) ? change.apply(result) : result;
                }));
    }
}
