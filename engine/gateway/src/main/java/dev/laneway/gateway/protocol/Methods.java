package dev.laneway.gateway.protocol;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** The table of methods: who may call each, and on which thread it runs. */
final class Methods {
    private final Map<String, Method> table = new TreeMap<>();
    private final Allowance largeAnswers = new Allowance(2);
    private final Executor workers;

    Methods(Executor workers) {
        this.workers = workers;
    }

    /** A method that begins in the order of the client's frames, and so must not block. */
    void inOrder(String name, Function<Call, CompletableFuture<?>> begin) {
        table.put(name, new Method(false, begin));
    }

    /** A method that answers from memory, in the order of the client's frames. */
    void immediate(String name, Function<Call, Object> answer) {
        table.put(name, new Method(false, call -> CompletableFuture.completedFuture(answer.apply(call))));
    }

    /** A method that may wait for the engine. */
    void blocking(String name, Function<Call, Object> answer) {
        table.put(name, new Method(false, onWorker(answer)));
    }

    void forAdmin(String name, Function<Call, Object> answer) {
        table.put(name, new Method(true, onWorker(answer)));
    }

    /** For a method whose answer may have megabytes. Only two such answers are being made at any time. */
    Function<Call, Object> large(Function<Call, Object> answer) {
        return call -> {
            call.whenAnswered(largeAnswers.take(call.identity(), 1));
            return answer.apply(call);
        };
    }

    List<String> namesFor(Identity identity) {
        return table.entrySet().stream()
                .filter(entry -> entry.getValue().allows(identity))
                .map(Map.Entry::getKey)
                .toList();
    }

    void begin(String name, Call call) {
        CompletableFuture<?> result;
        try {
            result = find(name, call.identity()).begin().apply(call);
        } catch (RuntimeException | Error failure) {
            result = CompletableFuture.failedFuture(failure);
        }
        CompletableFuture<?> unused = result.whenComplete((payload, failure) -> {
            if (failure == null) {
                call.answer(payload);
            } else {
                call.fail(failure);
            }
        });
    }

    private Method find(String name, Identity identity) {
        Method method = table.get(name);
        if (method == null) {
            throw Refusal.invalid("There is no method " + Refusal.quote(name) + ".");
        }
        if (!method.allows(identity)) {
            throw Refusal.adminOnly(name);
        }
        return method;
    }

    private Function<Call, CompletableFuture<?>> onWorker(Function<Call, Object> answer) {
        return call -> CompletableFuture.supplyAsync(() -> answer.apply(call), workers);
    }

    private record Method(boolean adminOnly, Function<Call, CompletableFuture<?>> begin) {
        boolean allows(Identity identity) {
            return !adminOnly || identity.isAdmin();
        }
    }
}
