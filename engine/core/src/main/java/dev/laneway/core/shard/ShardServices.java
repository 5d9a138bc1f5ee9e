package dev.laneway.core.shard;

import com.google.inject.Provider;
import dev.laneway.core.admission.DropStrategies;
import dev.laneway.core.admission.MaxCap;
import dev.laneway.core.background.StoredTasks;
import dev.laneway.core.session.SessionServices;
import dev.laneway.core.time.Threads;
import jakarta.inject.Inject;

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
