package dev.laneway.core.internal.run;

import dev.laneway.core.time.Timekeeper;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A run's signs of life. */
public final class RunProgress {
    private final Timekeeper time;
    private final @Nullable RunProgress parent;
    private final boolean isAwaited;
    private final Set<Call> calls = ConcurrentHashMap.newKeySet(1);
    private volatile long progressAt;
    private volatile String status = "";

    RunProgress(Timekeeper time, @Nullable RunProgress parent, boolean isAwaited) {
        this.time = time;
        this.parent = parent;
        this.isAwaited = isAwaited;
        this.progressAt = time.now();
    }

    /** When the run or one of its subagents last made progress; at first, when it started. */
    public long progressAt() {
        return progressAt;
    }

    /** The model or tool call that began last and has not ended. */
    public Optional<Call> openCall() {
        return calls.stream().max(Comparator.comparingLong(call -> call.since));
    }

    /** The step that the run has reported since a call last began or ended; empty if there is none. */
    public String status() {
        return status;
    }

    void reported(String step) {
        status = step;
    }

    public void progressed() {
        progressAt = time.now();
        if (parent != null) {
            parent.progressed();
        }
    }

    /**
     * The run waits for a lane, a person or a subagent, which is not silence for it or for the runs that wait for it. Any
     * other parent must not gain from that: it may hang, and hold the very thing that is waited for.
     */
    public void waited() {
        progressAt = time.now();
        if (parent != null && isAwaited) {
            parent.waited();
        }
    }

    Call begin(String description) {
        Call call = new Call(description, time.now());
        calls.add(call);
        status = "";
        return call;
    }

    /** Returns whether the call was still open. */
    boolean end(Call call) {
        boolean wasOpen = calls.remove(call);
        if (wasOpen) {
            status = "";
        }
        return wasOpen;
    }

    /** One model or tool call. */
    public static final class Call {
        private final String description;
        private final long since;

        private Call(String description, long since) {
            this.description = description;
            this.since = since;
        }

        /** Such as {@code tool call exec}. */
        public String description() {
            return description;
        }
    }
}
