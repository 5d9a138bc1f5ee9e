package dev.laneway.core.simulation;

import com.google.common.base.Suppliers;
import dev.laneway.core.store.MemoryStore;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories of the whole engine on the memory store. */
class EngineSimulationTest extends EngineSimulation {
    private static final Seeds SEEDS = new Seeds("simulation.engine", 20);

    EngineSimulationTest() {
        super(Suppliers.ofInstance(new MemoryStore()));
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
