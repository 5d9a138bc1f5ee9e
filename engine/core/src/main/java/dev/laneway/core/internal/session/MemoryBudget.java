package dev.laneway.core.internal.session;

/**
 * The heap that one shard's waiting sessions may take. Past a quarter of it, those that are far back in line are left in
 * the store until their turn is near.
 */
public record MemoryBudget(long bytes) {
    public static MemoryBudget halfOfHeapAmong(int shards) {
        return new MemoryBudget(Runtime.getRuntime().maxMemory() / 2 / shards);
    }
}
