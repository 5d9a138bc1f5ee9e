package dev.laneway.core.internal.shard;

import dev.laneway.core.internal.admission.CommandServices;
import dev.laneway.core.internal.admission.DropStrategies;
import dev.laneway.core.internal.background.StoredTasks;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.core.time.Threads;
import jakarta.inject.Inject;

/** What a shard needs of the node besides its sessions' {@link SessionServices}. */
record ShardServices(
        SessionServices sessions,
        StoredTasks tasks,
        DropStrategies strategies,
        CommandServices commands,
        Peers peers,
        Deadlines deadlines,
        Threads threads) {
    @Inject
    ShardServices {}
}
