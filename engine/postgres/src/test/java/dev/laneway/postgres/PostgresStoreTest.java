package dev.laneway.postgres;

import dev.laneway.core.store.Store;
import dev.laneway.postgres.testing.LocalPostgres;
import dev.laneway.store.contract.StoreContract;
import org.junit.jupiter.api.Tag;

@Tag("e2e")
class PostgresStoreTest extends StoreContract {
    private final PostgresSettings settings = LocalPostgres.shared().newDatabase(LocalPostgres.IN_ENGLISH);

    @Override
    protected Store open() {
        return PostgresStore.open(settings);
    }
}
