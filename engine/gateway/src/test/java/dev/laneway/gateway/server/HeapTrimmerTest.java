package dev.laneway.gateway.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HeapTrimmerTest {
    private final FakeHeap heap = new FakeHeap();
    private final HeapTrimmer trimmer = new HeapTrimmer(heap);

    @Test
    void aSmallHeapIsLeftAlone() {
        lookAt(60, 50);
        lookAt(60, 50);

        assertThat(heap.collections).isZero();
    }

    @Test
    void workThatGrewTheHeapIsFollowedByOneCollection() {
        heap.liveMib = 100;
        lookAt(150, 100);
        lookAt(150, 140);
        assertThat(heap.collections).isZero();

        IntStream.range(0, 100).forEach(look -> trimmer.look());

        assertThat(heap.collections).isOne();
    }

    @Test
    void workThatNeverEndsCannotGrowTheHeapWithoutEnd() {
        lookAt(400, 300);

        assertThat(heap.collections).isOne();
    }

    @Test
    void collectionsTakeAFiftiethOfTheTimeAtMost() {
        heap.pauseMs = 400;
        IntStream.range(0, 20).forEach(look -> lookAt(400, 300));

        assertThat(heap.collections).isEqualTo(2);
    }

    private void lookAt(long sizeMib, long usedMib) {
        heap.sizeMib = sizeMib;
        heap.usedMib = usedMib;
        trimmer.look();
    }

    private static final class FakeHeap implements HeapTrimmer.Heap {
        long sizeMib;
        long usedMib;
        long liveMib = 10;
        long pauseMs;
        int collections;

        @Override
        public long size() {
            return sizeMib << 20;
        }

        @Override
        public long used() {
            return usedMib << 20;
        }

        @Override
        public long collect() {
            collections++;
            usedMib = liveMib;
            sizeMib = 2 * liveMib;
            return pauseMs;
        }
    }
}
