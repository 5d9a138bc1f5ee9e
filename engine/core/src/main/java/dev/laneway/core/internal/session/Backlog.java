package dev.laneway.core.internal.session;

import dev.laneway.core.message.Content;
import dev.laneway.core.session.BacklogLimits;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Counts the messages that have no outcome yet, in all shards together, and says when there is no room for more. */
@Singleton
public final class Backlog {
    private static final int SHARES = 10;

    private final BacklogLimits limits;
    private final Map<Integer, Counts> byShard = new ConcurrentHashMap<>();

    @Inject
    Backlog(BacklogLimits limits) {
        this.limits = limits;
    }

    /** Replaces a shard's counts, with those of a fresh load. */
    void replace(int shard, Counts counts) {
        byShard.put(shard, counts);
    }

    /** For a shard that has left this node. */
    public void forget(int shard) {
        byShard.remove(shard);
    }

    Amount of(String owner) {
        Long id = Fingerprints.of(owner);
        return sum(counts -> counts.byOwner.getOrDefault(id, Amount.NONE));
    }

    /**
     * Why there is no room for this, if there is none.
     *
     * @param share what is already held of the share that it would count towards. An empty share takes any one message.
     */
    Optional<String> refusal(Content content, Amount share) {
        Amount added = Amount.of(content);
        return exceeded(sum(counts -> counts.total).plus(added), 1)
                .map(what -> "Laneway is full: " + what + " waiting. Try again later.")
                .or(() -> exceeded(share.plus(added), SHARES)
                        .filter(what -> share.messages() > 0)
                        .map(what -> "Your share of the queue is full: " + what + " waiting. Try again later."));
    }

    private Optional<String> exceeded(Amount amount, int divisor) {
        if (amount.messages() > limits.messages() / divisor) {
            return Optional.of(Math.max(1, limits.messages() / divisor) + " messages are");
        }
        if (amount.textBytes() > limits.textBytes() / divisor) {
            return Optional.of(((limits.textBytes() / divisor) >> 20) + " MiB of text is");
        }
        return amount.fileBytes() > limits.fileBytes() / divisor
                ? Optional.of(((limits.fileBytes() / divisor) >> 20) + " MiB of attachments are")
                : Optional.empty();
    }

    private Amount sum(Function<Counts, Amount> part) {
        Amount sum = Amount.NONE;
        for (Counts counts : byShard.values()) {
            sum = sum.plus(part.apply(counts));
        }
        return sum;
    }

    /** One shard's open messages, loaded or not. Its loop writes, and any loop reads. */
    static final class Counts {
        private final Map<Long, Amount> byOwner = new ConcurrentHashMap<>();
        private volatile Amount total = Amount.NONE;

        synchronized void add(String owner, Amount amount) {
            total = total.plus(amount);
            byOwner.merge(Fingerprints.of(owner), amount, (held, more) -> {
                Amount sum = held.plus(more);
                return sum.messages() == 0 ? null : sum;
            });
        }

        void forgetOwners() {
            byOwner.clear();
        }

        long messages() {
            return total.messages();
        }
    }
}
