package dev.laneway.core.internal.trace;

import dev.laneway.core.api.TurnedAway;
import dev.laneway.core.message.Requester;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What the node that keeps the {@link TurnedAwayCounts} is asked. */
interface TurnedAwayCalls {
    /** Each line stands for one message. */
    CompletableFuture<Void> add(List<TurnedAway> lines);

    /** Latest first. */
    CompletableFuture<List<TurnedAway>> of(Requester person);

    CompletableFuture<Void> forget(Requester person);

    /** Forgets the lines last added to before this millisecond since the epoch. */
    CompletableFuture<Void> forgetBefore(long time);
}
