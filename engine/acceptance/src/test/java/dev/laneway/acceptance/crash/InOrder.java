package dev.laneway.acceptance.crash;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A sender that cares for the order of each chat, and so sends nothing more in it until the last thing is settled. */
final class InOrder {
    private final Map<String, CompletableFuture<?>> last = new ConcurrentHashMap<>();

    synchronized <T> CompletableFuture<T> add(String chat, Supplier<T> sending) {
        CompletableFuture<T> result = last.getOrDefault(chat, CompletableFuture.completedFuture(null))
                .handleAsync((before, failure) -> sending.get(), Thread::startVirtualThread);
        last.put(chat, result);
        return result;
    }

    boolean isAllSettled() {
        return last.values().stream().allMatch(CompletableFuture::isDone);
    }
}
