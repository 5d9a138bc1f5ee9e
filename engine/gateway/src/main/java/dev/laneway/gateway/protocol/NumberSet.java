package dev.laneway.gateway.protocol;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** A set of message numbers. They come from a counter and so lie close together: a million take about half a MiB. */
final class NumberSet {
    private static final int BLOCK_BITS = 8;
    private static final int BLOCK = 1 << BLOCK_BITS;

    private final Map<Long, BitSet> blocks = new HashMap<>();

    /** Returns whether the number is new. */
    boolean add(long number) {
        BitSet block = blocks.computeIfAbsent(number >> BLOCK_BITS, first -> new BitSet(BLOCK));
        boolean added = !block.get(Math.floorMod(number, BLOCK));
        block.set(Math.floorMod(number, BLOCK));
        return added;
    }

    boolean contains(long number) {
        BitSet block = blocks.get(number >> BLOCK_BITS);
        return block != null && block.get(Math.floorMod(number, BLOCK));
    }

    void remove(long number) {
        blocks.computeIfPresent(number >> BLOCK_BITS, (index, block) -> {
            block.clear(Math.floorMod(number, BLOCK));
            return block.isEmpty() ? null : block;
        });
    }

    void clear() {
        blocks.clear();
    }
}
