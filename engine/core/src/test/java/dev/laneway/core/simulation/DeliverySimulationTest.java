package dev.laneway.core.simulation;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DeliverySimulationTest {
    private static final Seeds SEEDS = new Seeds("simulation.delivery", 4);

    static LongStream seeds() {
        return SEEDS.stream();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void repliesArriveOnceAndInOrderWhileAccountsMoveAndCallsAreLost(long seed) {
        DeliverySimulation simulation = new DeliverySimulation(seed);
        try {
            simulation.run();
        } catch (AssertionError failure) {
            throw SEEDS.failure(seed, String.join("\n", simulation.steps), failure);
        }
    }
}
