package dev.laneway.gateway.server;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;

/**
 * Gives the heap back after load. The serial collector empties its old generation only when that is full, and prefers
 * to grow it, so left alone it keeps garbage up to a quarter of the machine's memory.
 */
final class HeapTrimmer {
    private static final long LOOK_EVERY_MS = 2000;

    /** A heap no larger than this is not worth a pause. */
    private static final long SMALL = 96 << 20;

    /** Less change than this between two looks is calm. Four times as much in all is work that may have left garbage. */
    private static final long CALM = 2 << 20;

    /** After a collection, there is none for this many times as long as it took. */
    private static final int REST = 50;

    private final Heap heap;
    private long lastUsed;
    private long changed;
    private long sizeAfterTrim;
    private long restMs;

    HeapTrimmer(Heap heap) {
        this.heap = heap;
    }

    /** Does nothing unless the launcher chose the collector, and so asked for it. */
    static void startIfAsked() {
        if (Boolean.getBoolean("laneway.trimHeap")) {
            HeapTrimmer trimmer = new HeapTrimmer(new JvmHeap());
            Thread.ofPlatform().daemon().name("laneway-heap").start(() -> {
                while (true) {
                    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(LOOK_EVERY_MS));
                    trimmer.look();
                }
            });
        }
    }

    /** Collects when work has ended, and during work that has doubled the heap. */
    void look() {
        long change = Math.abs(heap.used() - lastUsed);
        lastUsed = heap.used();
        changed += change;
        restMs -= LOOK_EVERY_MS;
        boolean workEnded = change < CALM && changed > 4 * CALM && heap.size() > SMALL;
        boolean doubled = heap.size() > 2 * (sizeAfterTrim + SMALL);
        if (restMs <= 0 && (workEnded || doubled)) {
            restMs = REST * heap.collect();
            lastUsed = heap.used();
            sizeAfterTrim = heap.size();
            // Work that goes on has yet to release what it holds.
            changed = workEnded ? 0 : heap.size();
        }
    }

    /** Sizes are in bytes. */
    interface Heap {
        long size();

        long used();

        /** Returns how many milliseconds it took. */
        long collect();
    }

    private static final class JvmHeap implements Heap {
        @Override
        public long size() {
            return Runtime.getRuntime().totalMemory();
        }

        @Override
        public long used() {
            return size() - Runtime.getRuntime().freeMemory();
        }

        @Override
        public long collect() {
            long start = System.nanoTime();
            System.gc();
            return (System.nanoTime() - start) / 1_000_000;
        }
    }
}
