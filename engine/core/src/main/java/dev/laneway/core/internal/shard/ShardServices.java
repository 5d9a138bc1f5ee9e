package dev.laneway.core.internal.shard;

import dev.laneway.core.internal.admission.DropStrategies;
import dev.laneway.core.internal.admission.MaxCap;
import dev.laneway.core.internal.background.StoredTasks;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.time.Threads;
import jakarta.inject.Inject;
import jakarta.inject.Provider;

/** What a shard needs of the node besides its sessions' {@link SessionServices}. */
record ShardServices(
        SessionServices sessions,
        StoredTasks tasks,
        DropStrategies strategies,
        Provider<MaxCap> maxCap,
        Threads threads) {
    @Inject
    ShardServices {}
}
