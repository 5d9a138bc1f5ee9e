package dev.laneway.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ClusterSimulationTest {
    static LongStream seeds() {
        return new Seeds("simulation.cluster", 8).stream();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void thePromisesHoldWhileShardsMoveAndCallsAreLost(long seed) {
        ClusterSimulation simulation = new ClusterSimulation(seed);
        try {
            simulation.run();
            assertThat(simulation.faults).isEmpty();
        } catch (AssertionError failure) {
            throw new AssertionError(
                    "Seed %d failed. Repeat it with -Dsimulation.cluster.first=%d -Dsimulation.cluster.seeds=1%n%s"
                            .formatted(seed, seed, String.join("\n", simulation.steps)),
                    failure);
        }
    }
}
