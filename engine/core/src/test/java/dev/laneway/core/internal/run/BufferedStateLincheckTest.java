package dev.laneway.core.internal.run;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.lincheck.LincheckTest;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.MemoryStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** A run's threads may append while the run commits. Each entry is stored once, in a place of its own. */
public final class BufferedStateLincheckTest extends LincheckTest {
    private final BufferedState state =
            new BufferedState(new MemoryStore(), new PatientReads(() -> true), "space", () -> {});
    private final AtomicInteger appended = new AtomicInteger();
    private final List<Long> places = new ArrayList<>();

    @Operation
    public void append() {
        state.append("entry");
        appended.incrementAndGet();
    }

    @Operation(nonParallelGroup = "commits")
    public void commit() {
        state.drain().forEach(change -> places.add(((Change.AppendLog) change).index()));
    }

    @Validate
    public void theLogHasNoGap() {
        commit();
        checkState(places.equals(LongStream.range(0, appended.get()).boxed().toList()), "the log has %s", places);
    }
}
