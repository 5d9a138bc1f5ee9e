package dev.laneway.cluster;

import dev.laneway.core.cluster.Cluster;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Puts large frames together again. A sender sends one frame's parts in a row, so it has at most one that is unfinished.
 * A frame that has lost a part is dropped, and its call runs out of time.
 *
 * @param <S> the sender
 */
final class Parts<S> {
    private final Map<S, Unfinished> bySender = new HashMap<>();

    /** Empty until the last part has come. */
    Optional<Frame> add(S sender, Frame part) {
        Unfinished before = bySender.remove(sender);
        if (part.isWhole()) {
            return Optional.of(part);
        }
        if (part.offset() == 0 && part.size() <= Cluster.MAX_CALL_BYTES) {
            before = new Unfinished(part.with(0, new byte[part.size()]), 0);
        }
        if (before == null
                || before.whole.call() != part.call()
                || before.whole.size() != part.size()
                || before.filled != part.offset()) {
            return Optional.empty();
        }
        System.arraycopy(part.bytes(), 0, before.whole.bytes(), part.offset(), part.bytes().length);
        int filled = before.filled + part.bytes().length;
        if (filled == part.size()) {
            return Optional.of(before.whole);
        }
        bySender.put(sender, new Unfinished(before.whole, filled));
        return Optional.empty();
    }

    boolean isEmpty() {
        return bySender.isEmpty();
    }

    void forget(Predicate<S> senders) {
        bySender.keySet().removeIf(senders);
    }

    private record Unfinished(Frame whole, int filled) {}
}
