package dev.laneway.core.simulation;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DeliverySimulationTest {
    static LongStream seeds() {
        return new Seeds("simulation.delivery", 4).stream();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void repliesArriveOnceAndInOrderWhileAccountsMoveAndCallsAreLost(long seed) {
        DeliverySimulation simulation = new DeliverySimulation(seed);
        try {
            simulation.run();
        } catch (AssertionError failure) {
            throw new AssertionError(
                    "Seed %d failed. Repeat it with -Dsimulation.delivery.first=%d -Dsimulation.delivery.seeds=1%n%s"
                            .formatted(seed, seed, String.join("\n", simulation.steps)),
                    failure);
        }
    }
}
