package dev.laneway.core.lincheck;

import java.util.concurrent.TimeUnit;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Lincheck's model checker calls a subclass's operations from two threads, and switches between them at every shared read
 * and write. The results must be those of some order of whole calls, and the validation must pass afterwards. It makes an
 * instance for each interleaving. {@code -Dlincheck.effort=N} tries about N times as many.
 */
@Tag("e2e")
@Tag("lincheck")
public abstract class LincheckTest {
    private static final int EFFORT = Integer.getInteger("lincheck.effort", 1);

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void everyInterleavingKeepsTheInvariant() {
        double factor = Math.sqrt(EFFORT);
        new ModelCheckingOptions()
                .iterations((int) (scenarios() * factor))
                .invocationsPerIteration((int) (interleavings() * factor))
                .actorsBefore(callsBefore())
                .actorsPerThread(2)
                .actorsAfter(1)
                .check(getClass());
    }

    /** How many sets of calls are made up. A test whose calls are long takes fewer. */
    protected int scenarios() {
        return 4;
    }

    /** How many interleavings of each set are tried. */
    protected int interleavings() {
        return 20;
    }

    /** How many operations are called before the threads begin. */
    protected int callsBefore() {
        return 0;
    }
}
