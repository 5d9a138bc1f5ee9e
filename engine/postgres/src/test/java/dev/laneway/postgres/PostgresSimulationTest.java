package dev.laneway.postgres;

import dev.laneway.core.simulation.EngineSimulation;
import dev.laneway.core.simulation.Seeds;
import dev.laneway.postgres.testing.LocalPostgres;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories of the whole engine on PostgreSQL. Each restart opens the store again. */
@Tag("e2e")
class PostgresSimulationTest extends EngineSimulation {
    private static final Seeds SEEDS = new Seeds("simulation.postgres", 4);

    PostgresSimulationTest() {
        super(opener(LocalPostgres.shared().newDatabase()));
    }

    private static Supplier<PostgresStore> opener(PostgresSettings settings) {
        return () -> PostgresStore.open(settings);
    }

    static LongStream seeds() {
        return SEEDS.stream();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyHistoryKeepsThePromises(long seed) {
        simulate(SEEDS, seed);
    }
}
