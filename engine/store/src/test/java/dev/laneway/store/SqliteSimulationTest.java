package dev.laneway.store;

import dev.laneway.core.simulation.EngineSimulation;
import dev.laneway.core.simulation.Seeds;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories of the whole engine on SQLite. Each restart opens the file again. */
class SqliteSimulationTest extends EngineSimulation {
    private static final Seeds SEEDS = new Seeds("simulation.sqlite", 8);

    SqliteSimulationTest(@TempDir Path directory) {
        super(() -> SqliteStore.open(directory.resolve("laneway.db")));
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
