package dev.laneway.core.internal.remote;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.lincheck.BorrowedThreads;
import dev.laneway.core.lincheck.LincheckTest;
import dev.laneway.core.lincheck.StoppedClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.LongStream;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** The other node gets every event once and in order, when confirmations come while more events are added. */
public final class EventSenderLincheckTest extends LincheckTest {
    private final BorrowedThreads network = new BorrowedThreads();
    private final List<Long> heard = new ArrayList<>();
    private final EventSender sender = new EventSender("node", new OtherNode(), 0, new StoppedClock());
    private final Queue<CompletableFuture<Void>> flushes = new ConcurrentLinkedQueue<>();
    private long added;

    @Operation(nonParallelGroup = "the writer of events")
    public void add() {
        sender.add(added, new byte[] {(byte) added});
        added++;
    }

    @Operation
    public void flush() {
        flushes.add(sender.flushed());
        network.work();
    }

    @Validate
    public void allHasArrived() {
        network.work();
        checkState(heard.equals(LongStream.range(0, added).boxed().toList()), "%s of %s arrived", heard, added);
        checkState(flushes.stream().allMatch(CompletableFuture::isDone), "a flush never ends");
    }

    private final class OtherNode implements EventCalls {
        @Override
        public CompletableFuture<Void> hear(String from, long first, List<byte[]> events, boolean isLast) {
            CompletableFuture<Void> confirmed = new CompletableFuture<>();
            network.startVirtual("a call", () -> {
                events.forEach(event -> heard.add((long) event[0]));
                confirmed.complete(null);
            });
            return confirmed;
        }

        @Override
        public CompletableFuture<Boolean> flushTo(String asker) {
            throw new UnsupportedOperationException();
        }
    }
}
