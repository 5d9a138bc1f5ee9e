package dev.laneway.benchmarks.rig;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** A runtime whose runs wait in a model call until they are let through. */
public final class Gate implements AgentRuntime {
    private final Semaphore passes = new Semaphore(0);
    private final Semaphore begun = new Semaphore(0);
    private final AtomicBoolean hasRun = new AtomicBoolean();
    private final Runnable onFirstRun;

    public Gate() {
        this(() -> {});
    }

    public Gate(Runnable onFirstRun) {
        this.onFirstRun = onFirstRun;
    }

    @Override
    public RunResult run(Turn turn) throws InterruptedException {
        if (!hasRun.getAndSet(true)) {
            onFirstRun.run();
        }
        try (Activity call = turn.modelCall("gate")) {
            begun.release();
            passes.acquire();
            return RunResult.answer(Load.TEXT);
        }
    }

    void letThrough(int runs) {
        passes.release(runs);
    }

    /** Waits until this many more runs have begun. */
    public void awaitRuns(int runs) throws InterruptedException {
        checkState(begun.tryAcquire(runs, Load.PATIENCE.toSeconds(), TimeUnit.SECONDS), "Runs did not begin");
    }
}
