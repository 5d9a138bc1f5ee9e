package dev.laneway.core.shard;

import dev.laneway.core.admission.DropStrategies;
import dev.laneway.core.admission.MaxCap;
import dev.laneway.core.background.StoredTasks;
import dev.laneway.core.session.SessionServices;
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
