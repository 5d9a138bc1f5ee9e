package dev.laneway.core.internal.commit;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.lincheck.BorrowedThreads;
import dev.laneway.core.lincheck.LincheckTest;
import dev.laneway.core.lincheck.StoppedClock;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** A request that meets the end of the loop gets an answer, which is a success if, and only if, it is stored. */
public final class CommitLoopLincheckTest extends LincheckTest {
    private final StoreException stopped = new StoreException(StoreException.Kind.UNAVAILABLE, "stopped", null);
    private final BorrowedThreads threads = new BorrowedThreads();
    private final Store store = new MemoryStore();
    private final CommitLoop<Memory> loop =
            new CommitLoop<>(0, "owner", store, new StoppedClock(), () -> new Memory() {}, () -> {});
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicInteger answers = new AtomicInteger();
    private final AtomicInteger successes = new AtomicInteger();

    public CommitLoopLincheckTest() {
        loop.start(threads);
    }

    @Operation
    public void call() {
        Change change = new Change.PutValue("space", Integer.toString(requests.incrementAndGet()), "");
        var unused = loop.call(Subject.NONE, (memory, transaction) -> {
                    transaction.write(change);
                    return true;
                })
                .handle((done, failure) -> successes.addAndGet(failure == null ? 1 : 0) + answers.incrementAndGet());
    }

    /** The loop runs only once it has been told to end, so it never waits. */
    @Operation
    public void end(boolean atOnce) {
        var unused = atOnce ? loop.abandon(stopped) : loop.finish(stopped);
        threads.work();
    }

    @Override
    protected int scenarios() {
        return 2;
    }

    @Validate
    public void everyRequestHasItsAnswer() {
        end(false);
        checkState(answers.get() == requests.get(), "%s of %s requests have an answer", answers, requests);
        checkState(
                store.countValues("space") == successes.get(), "%s succeeded, but not so many are stored", successes);
    }
}
