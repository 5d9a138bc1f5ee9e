package dev.laneway.core.internal.listener;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.internal.plugin.Declaration;
import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.lincheck.BorrowedThreads;
import dev.laneway.core.lincheck.LincheckTest;
import dev.laneway.sdk.event.Event;
import dev.laneway.sdk.event.Listener;
import java.time.Instant;
import java.util.Optional;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** A listener hears each event once and alone, and is let go only after the last. */
public final class FeedLincheckTest extends LincheckTest {
    private static final Event EVENT = new Event.RunEnded(Instant.EPOCH, "session", "run", "answered");

    private final BorrowedThreads threads = new BorrowedThreads();
    private final Feed feed = new Feed(new Extensions.Pinned<>(new Counting(), this::letGo), threads);
    private int added;
    private boolean hasEnded;

    /** Unguarded, so two readers at once can lose a count. */
    private int heard;

    private int heardWhenLetGo = -1;

    /** As the listeners do, it adds and ends under one lock. */
    @Operation
    public void add(boolean isLast) {
        synchronized (this) {
            if (!hasEnded) {
                added++;
                feed.add(EVENT);
                hasEnded = isLast;
            }
            if (isLast) {
                feed.end();
            }
        }
        threads.work();
    }

    @Override
    protected int interleavings() {
        return 100;
    }

    @Validate
    public void allWasHeard() {
        checkState(heard == added, "%s of %s events were heard", heard, added);
        checkState(heardWhenLetGo == (hasEnded ? added : -1), "it was let go after %s events", heardWhenLetGo);
    }

    private void letGo() {
        heardWhenLetGo = heardWhenLetGo < 0 ? heard : heardWhenLetGo;
    }

    private final class Counting implements Extension<Listener> {
        @Override
        public <R> R call(Call<Listener, R> call) throws Exception {
            return call.on(event -> heard++);
        }

        @Override
        public String id() {
            return "counting";
        }

        @Override
        public String plugin() {
            return "test";
        }

        @Override
        public Optional<Declaration> declaration() {
            return Optional.empty();
        }

        @Override
        public boolean is(Class<?> capability) {
            return capability == Listener.class;
        }

        @Override
        public Pin pin() {
            return () -> {};
        }
    }
}
