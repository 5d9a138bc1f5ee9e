package dev.laneway.core.internal.conversation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.run.LiveRun;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Keys;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.ForgettingRuntime;
import dev.laneway.sdk.runtime.ForgettingRuntime.Leftovers;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells runtimes of the conversations that have ended. The commit that ends one only sets its values aside, and they are
 * deleted once its runtime has used them to find its own files, so a crash in between leaves nothing behind for good.
 */
@Singleton
public final class EndedConversations {
    private static final Logger LOG = LoggerFactory.getLogger(EndedConversations.class);

    /** The paths of runtimes' databases that may still have deleted text in them. */
    private static final String DATABASES = "databases-to-purge";

    /** The ids of conversations that ended under store format 1, which kept their state and forgot whose it was. */
    private static final String ABANDONED = "abandoned-conversations";

    private static final int SPACES_IN_A_COMMIT = 100;

    private final Store store;
    private final Commits commits;
    private final Extensions extensions;
    private final Deadlines deadlines;
    private final Timekeeper time;
    private final Threads threads;

    /** By conversation: when the run that was at work as it ended is over. Until then the agent may write to its files. */
    private final Map<String, CompletableFuture<?>> inUse = new ConcurrentHashMap<>();

    private final AtomicBoolean isWoken = new AtomicBoolean();
    private final ReentrantLock lock = new ReentrantLock();

    /** The spaces that wait for the next sweep, so that a broken agent is not started for every {@code /new}. */
    private final Set<String> putOff = ConcurrentHashMap.newKeySet();

    @Inject
    EndedConversations(
            Store store,
            Commits commits,
            Extensions extensions,
            Deadlines deadlines,
            Timekeeper time,
            Threads threads) {
        this.store = store;
        this.commits = commits;
        this.extensions = extensions;
        this.deadlines = deadlines;
        this.time = time;
        this.threads = threads;
    }

    /** Must go with each {@link Change.EndConversation}. */
    public void ending(Transaction transaction, String conversation, @Nullable LiveRun live) {
        CompletableFuture<?> over = over(live);
        inUse.put(conversation, over);
        var unused = over.thenRun(() -> inUse.remove(conversation, over));
        transaction.afterCommit(() -> {
            var unusedToo = over.thenRun(this::wake);
        });
    }

    /** Any of these may hold text that is to be deleted, and no runtime can reach them any more. Blocks. */
    public void endAbandoned() {
        for (List<String> group : Iterables.partition(
                store.values(ABANDONED, "", Integer.MAX_VALUE).keySet(), SPACES_IN_A_COMMIT)) {
            List<Change> changes = new ArrayList<>();
            for (String conversation : group) {
                changes.add(new Change.EndConversation(conversation));
                changes.add(new Change.RemoveValue(ABANDONED, conversation));
            }
            commit(changes);
        }
    }

    /** Completes once a run that has just been stopped has returned, or has lost its session. */
    public CompletableFuture<?> over(@Nullable LiveRun stopped) {
        if (stopped == null) {
            return CompletableFuture.completedFuture(null);
        }
        CompletableFuture<Boolean> graceOver = new CompletableFuture<>();
        Timekeeper.Timer timer =
                time.after(AgentRuntime.ABORT_GRACE.plusSeconds(1).toMillis(), () -> graceOver.complete(true));
        return CompletableFuture.anyOf(stopped.exited(), graceOver).whenComplete((done, never) -> timer.cancel());
    }

    /** Tries again what failed. Blocks. A runtime that is missing now, and was so at the last try, is given up on. */
    public void sweep() {
        exclusively(() -> forget(space -> !isInUse(space), putOff::contains)).forEach(LOG::warn);
    }

    /** Runs work during which no warning goes to the log in place of its own {@link #forgetAll}. */
    public <T> T exclusively(Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }

    /**
     * Has every ended conversation forgotten, and the runtimes' databases written anew. Blocks.
     *
     * @return a sentence for each thing that is left
     */
    public List<String> forgetAll() {
        List.copyOf(inUse.values()).forEach(CompletableFuture::join);
        List<String> warnings = forget(space -> !isInUse(space), space -> true);
        for (String path : store.values(DATABASES, "", Integer.MAX_VALUE).keySet()) {
            try {
                SqliteFiles.rewrite(Path.of(path));
                commit(List.of(new Change.RemoveValue(DATABASES, path)));
            } catch (SQLException e) {
                warnings.add("Deleted text may be left in " + path + ": " + e.getMessage() + ".");
            }
        }
        return warnings;
    }

    private void wake() {
        if (!isWoken.getAndSet(true)) {
            threads.startVirtual("Forgetting conversations", () -> {
                try {
                    exclusively(() -> {
                                isWoken.set(false);
                                return forget(space -> !isInUse(space) && !putOff.contains(space), space -> false);
                            })
                            .forEach(LOG::warn);
                } catch (StoreException e) {
                    LOG.debug("Ended conversations are left for the next sweep: {}", e.getMessage());
                }
            });
        }
    }

    private List<String> forget(Predicate<String> isDue, Predicate<String> mayGiveUp) {
        Set<String> warnings = new LinkedHashSet<>();
        List<String> due = store.spaces(Keys.ended("")).stream().filter(isDue).toList();
        for (List<String> group : Lists.partition(due, SPACES_IN_A_COMMIT)) {
            List<Change> changes = new ArrayList<>();
            for (String space : group) {
                Map<String, String> values = store.values(space, "", Integer.MAX_VALUE);
                Optional<Leftovers> left = tell(space, values, mayGiveUp.test(space), warnings);
                if (left.isEmpty()) {
                    putOff.add(space);
                    continue;
                }
                putOff.remove(space);
                warnings.addAll(left.get().warnings());
                left.get()
                        .databases()
                        .forEach(file -> changes.add(new Change.PutValue(
                                DATABASES, file.toAbsolutePath().toString(), "")));
                values.keySet().forEach(key -> changes.add(new Change.RemoveValue(space, key)));
            }
            commit(changes);
        }
        return new ArrayList<>(warnings);
    }

    /** Empty if it is to be tried again. */
    private Optional<Leftovers> tell(
            String space, Map<String, String> values, boolean mayGiveUp, Set<String> warnings) {
        String id = runtimeOf(space);
        Extensions.Pinned<AgentRuntime> pinned = extensions.runtime(id).orElse(null);
        if (pinned == null) {
            String warning =
                    "The runtime " + id + " is no longer in use, so any files that it kept of a conversation stay.";
            return mayGiveUp ? Optional.of(new Leftovers(List.of(), List.of(warning))) : Optional.empty();
        }
        try {
            return Optional.of(
                    pinned.extension().is(ForgettingRuntime.class)
                            ? deadlines
                                    .start(
                                            "Forgetting a conversation",
                                            ForgettingRuntime.TIME_LIMIT,
                                            () -> pinned.extension()
                                                    .call(runtime -> requireNonNull(
                                                            ((ForgettingRuntime) runtime)
                                                                    .forget(conversationOf(space), Map.copyOf(values)),
                                                            "it returned null")))
                                    .join()
                            : Leftovers.NONE);
        } catch (CompletionException e) {
            warnings.add(
                    "The runtime " + id + " could not delete its copy of a conversation, and is asked again each hour: "
                            + Excerpts.oneLine(String.valueOf(e.getCause()), 300));
            return Optional.empty();
        } finally {
            pinned.pin().close();
        }
    }

    private boolean isInUse(String space) {
        CompletableFuture<?> over = inUse.get(conversationOf(space));
        return over != null && !over.isDone();
    }

    private void commit(List<Change> changes) {
        CommitLoop.await(commits.attempt(transaction -> changes.forEach(transaction::write)));
    }

    private static String conversationOf(String space) {
        return Keys.split(space).get(1);
    }

    private static String runtimeOf(String space) {
        return space.split(":", 3)[2];
    }
}
