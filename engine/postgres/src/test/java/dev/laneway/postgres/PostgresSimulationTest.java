package dev.laneway.postgres;

import com.google.common.reflect.Reflection;
import dev.laneway.core.simulation.EngineSimulation;
import dev.laneway.core.simulation.Seeds;
import dev.laneway.core.store.Store;
import dev.laneway.postgres.testing.LocalPostgres;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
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

    private static Supplier<Store> opener(PostgresSettings settings) {
        return () -> {
            Store store = PostgresStore.open(settings);
            return Reflection.newProxy(Store.class, (self, method, arguments) -> {
                try {
                    return visiblyBusy(() -> method.invoke(store, arguments)).get();
                } catch (ExecutionException e) {
                    throw e.getCause().getCause();
                }
            });
        };
    }

    /** Virtual time takes a thread that waits for a socket to be at rest, but not one that waits for a monitor. */
    private static FutureTask<Object> visiblyBusy(Callable<Object> call) {
        FutureTask<Object> task = new FutureTask<>(call);
        AtomicBoolean begun = new AtomicBoolean();
        Object monitor = new Object();
        Thread.ofPlatform().start(() -> {
            synchronized (monitor) {
                begun.set(true);
                task.run();
            }
        });
        while (!begun.get()) {
            Thread.onSpinWait();
        }
        synchronized (monitor) {
            return task;
        }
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
