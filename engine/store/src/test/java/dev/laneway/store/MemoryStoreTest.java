package dev.laneway.store;

import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.Store;
import dev.laneway.store.contract.StoreContract;

class MemoryStoreTest extends StoreContract {
    private final MemoryStore memory = new MemoryStore();

    @Override
    protected Store open() {
        return memory;
    }
}
