package dev.laneway.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ClusterSimulationTest {
    private static final Seeds SEEDS = new Seeds("simulation.cluster", 8);

    static LongStream seeds() {
        return SEEDS.stream();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void thePromisesHoldWhileShardsMoveAndCallsAreLost(long seed) {
        ClusterSimulation simulation = new ClusterSimulation(seed);
        try {
            simulation.run();
            assertThat(simulation.faults).isEmpty();
        } catch (AssertionError failure) {
            throw SEEDS.failure(seed, String.join("\n", simulation.steps), failure);
        }
    }
}
