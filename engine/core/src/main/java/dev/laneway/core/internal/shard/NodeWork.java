package dev.laneway.core.internal.shard;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.laneway.core.api.Load;
import dev.laneway.core.session.SessionView;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** What one node's shards have to do. */
interface NodeWork {
    CompletableFuture<List<SessionView>> busy(String keyPrefix, int limit);

    CompletableFuture<Load> load();

    /** Completes once the effects of all that they have stored by now have been performed. */
    CompletableFuture<Boolean> effects();

    /** This node's. */
    record Here(HeldShards held) implements NodeWork {
        @Override
        public CompletableFuture<List<SessionView>> busy(String keyPrefix, int limit) {
            return held.readEach(memory -> memory.views.busy(keyPrefix, limit))
                    .thenApply(lists -> longestBusy(lists, limit));
        }

        @Override
        public CompletableFuture<Load> load() {
            return held.readEach(memory -> memory.views.load())
                    .thenApply(loads -> loads.stream().reduce(new Load(0, 0, 0), Load::plus));
        }

        @Override
        public CompletableFuture<Boolean> effects() {
            return held.readEach(memory -> true).thenApply(done -> true);
        }
    }

    /** Merges lists that each have the longest busy first. */
    static List<SessionView> longestBusy(List<List<SessionView>> lists, int limit) {
        Comparator<SessionView> byOldestMessage = Comparator.comparingLong(view -> view.open().stream()
                .mapToLong(open -> open.message().admittedAt())
                .min()
                .orElse(Long.MAX_VALUE));
        Set<String> listed = new HashSet<>();
        // A shard that has just moved may have been read on both nodes.
        return Streams.stream(Iterables.mergeSorted(lists, byOldestMessage))
                .filter(view -> listed.add(view.key()))
                .limit(limit)
                .toList();
    }
}
