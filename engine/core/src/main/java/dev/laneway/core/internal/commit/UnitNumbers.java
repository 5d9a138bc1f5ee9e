package dev.laneway.core.internal.commit;

import com.google.common.hash.Hashing;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.Store;
import java.util.List;
import java.util.Optional;

/**
 * Gives a unit that is no shard the number under which it is claimed. Two units with one number would fence each other for
 * ever, so a unit has the first number from its hash on that no other had, and the store keeps that for good.
 */
final class UnitNumbers {
    /** Units have the numbers from minus two down to this. */
    static final int LOWEST = -(1 << 30);

    private static final int COUNT = -LOWEST - 1;
    private static final String SPACE = "unit-numbers";

    private UnitNumbers() {}

    /** Blocks. */
    static int of(String unit, String owner, Store store) {
        for (long hash = Hashing.murmur3_32_fixed().hashUnencodedChars(unit).asInt(); ; hash++) {
            int number = -2 - Math.floorMod(hash, COUNT);
            if (holderOf(number, store)
                    .orElseGet(() -> take(number, unit, owner, store))
                    .equals(unit)) {
                return number;
            }
        }
    }

    /** Returns the number's holder. The claim fences whoever else has found it free, so only one of them is stored. */
    private static String take(int number, String unit, String owner, Store store) {
        Epoch epoch = store.claim(number, owner);
        return holderOf(number, store).orElseGet(() -> {
            store.commit(
                    epoch, epoch.lastCommit() + 1, List.of(new Change.PutValue(SPACE, Integer.toString(number), unit)));
            return unit;
        });
    }

    private static Optional<String> holderOf(int number, Store store) {
        return store.value(SPACE, Integer.toString(number));
    }
}
