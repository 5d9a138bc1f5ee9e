package dev.laneway.sdk.channel;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Pauses that double up to a limit. {@link #delayAfter} only calculates, and any thread may call it. The other methods
 * count the failures themselves, and are for one thread at a time.
 */
public final class Backoff {
    private final Duration first;
    private final Duration longest;
    private int pauses;

    public Backoff(Duration first, Duration longest) {
        this.first = first;
        this.longest = longest;
    }

    /** The pause after this many failures in a row, counted from one. */
    public Duration delayAfter(int failures) {
        Duration delay = first;
        for (int n = 1; n < failures && delay.isPositive() && !delay.equals(longest); n++) {
            delay = Collections.min(List.of(delay.multipliedBy(2), longest));
        }
        return delay;
    }

    /** Sleeps for the next pause. */
    public void pause() throws InterruptedException {
        pauseAtLeast(Duration.ZERO);
    }

    /** Sleeps for the next pause or for what the other side asked, whichever is longer. */
    public void pauseAtLeast(Duration asked) throws InterruptedException {
        Thread.sleep(Collections.max(List.of(delayAfter(pauses + 1), asked)));
        pauses++;
    }

    /** Begins again with the shortest pause. */
    public void reset() {
        pauses = 0;
    }
}
