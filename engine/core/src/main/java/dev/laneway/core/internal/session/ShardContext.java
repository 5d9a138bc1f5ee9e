package dev.laneway.core.internal.session;

import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.run.LiveRun;
import dev.laneway.core.internal.run.RunHost;
import dev.laneway.core.store.OpenMessage;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the sessions in one memory need of the shard around it. */
public interface ShardContext {
    int index();

    boolean owns(String session);

    /** Shows each of the shard's messages that has no outcome yet, by rising number. */
    void scanOpen(Consumer<OpenMessage> visitor);

    LiveRuns liveRuns();

    RunHost runHost();

    /**
     * Queues a job of this memory's own, which is dropped if the memory is thrown away first: a load makes it anew. If it
     * cannot be carried out, its session is {@linkplain #failures given up}. Any thread may call this.
     */
    void post(@Nullable String session, Consumer<Transaction> job);

    /** How often a session's own jobs have been given up. Once, and its messages fail; twice, and it is left alone. */
    int failures(String session);

    void forgetFailures(String session);

    /** Whether a turn may start in the session. Before the start and during a stop, none may. */
    boolean mayRun(String session);

    /** Whether only chosen sessions run, which must then not wait behind the others. */
    boolean runsOnlySome();

    /** Whether this is the shard's first memory. A later one finds nothing that a crash left, and announces nothing. */
    boolean isFirstLoad();

    /** The run that a subagent's session works for, while that run lives. */
    Optional<Parent> parentOf(String session);

    /** A subagent's parent, and whether it waits for the result. */
    record Parent(LiveRun run, boolean isWaiting) {}
}
