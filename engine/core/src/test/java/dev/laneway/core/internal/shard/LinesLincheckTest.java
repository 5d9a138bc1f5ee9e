package dev.laneway.core.internal.shard;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.lincheck.BorrowedThreads;
import dev.laneway.core.lincheck.LincheckTest;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** Every submission of a line is worked on once, and alone, also one that comes as the line's thread ends. */
public final class LinesLincheckTest extends LincheckTest {
    private static final Submission SUBMISSION =
            Submission.to("session", "hello").build();

    private final BorrowedThreads threads = new BorrowedThreads();
    private final AtomicInteger added = new AtomicInteger();

    /** Unguarded, so two workers at once can lose a count. */
    private int worked;

    private final Lines lines = new Lines(threads, place -> worked++);

    @Operation
    public void add() {
        added.incrementAndGet();
        lines.add("key", new Lines.Place(SUBMISSION, null));
        threads.work();
    }

    @Validate
    public void theLineIsEmpty() {
        checkState(worked == added.get() && lines.places("key").isEmpty(), "%s of %s were worked on", worked, added);
    }
}
