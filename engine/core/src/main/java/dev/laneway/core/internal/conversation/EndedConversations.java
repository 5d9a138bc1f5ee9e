package dev.laneway.core.internal.conversation;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.laneway.core.cluster.Member;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.run.LiveRun;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.core.message.Keys;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.sdk.runtime.AgentRuntime;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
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
    private final RuntimeCopies copies;
    private final Peers peers;
    private final Deadlines deadlines;
    private final Threads threads;

    private final AtomicBoolean isWoken = new AtomicBoolean();
    private final ReentrantLock lock = new ReentrantLock();

    /** The spaces that wait for the next sweep, so that a broken agent is not started for every {@code /new}. */
    private final Set<String> putOff = ConcurrentHashMap.newKeySet();

    @Inject
    EndedConversations(
            Store store, Commits commits, RuntimeCopies copies, Peers peers, Deadlines deadlines, Threads threads) {
        this.store = store;
        this.commits = commits;
        this.copies = copies;
        this.peers = peers;
        this.deadlines = deadlines;
        this.threads = threads;
        peers.serveNode(CopyCalls.class, copies);
    }

    /** Must go with each {@link Change.EndConversation}. */
    public void ending(Transaction transaction, String conversation, @Nullable LiveRun live) {
        CompletableFuture<?> over = over(live);
        copies.useUntil(conversation, over);
        transaction.afterCommit(() -> {
            var unused = over.thenRun(this::wake);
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
        return stopped == null
                ? CompletableFuture.completedFuture(null)
                : deadlines.within(AgentRuntime.ABORT_GRACE.plusSeconds(1), stopped.exited());
    }

    /** Tries again what failed. Blocks. A runtime that is missing now, and was so at the last try, is given up on. */
    public void sweep() {
        exclusively(() -> forget(space -> !copies.isInUse(space), putOff::contains))
                .forEach(LOG::warn);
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
        copies.awaitUses();
        List<String> warnings = forget(space -> !copies.isInUse(space), space -> true);
        for (String path : store.values(DATABASES, "", Integer.MAX_VALUE).keySet()) {
            List<String> failures =
                    onEachNode(node -> node.rewrite(path), cause -> List.of(RuntimeCopies.textLeftIn(path, cause)))
                            .stream()
                            .flatMap(List::stream)
                            .toList();
            warnings.addAll(failures);
            if (failures.isEmpty()) {
                commit(List.of(new Change.RemoveValue(DATABASES, path)));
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
                                return forget(
                                        space -> !copies.isInUse(space) && !putOff.contains(space), space -> false);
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
                boolean isLastTry = mayGiveUp.test(space);
                List<CopyCalls.Told> answers = onEachNode(
                        node -> node.forget(space, values, isLastTry), cause -> RuntimeCopies.failed(space, cause));
                for (CopyCalls.Told told : answers) {
                    warnings.addAll(told.warnings());
                    told.databases().forEach(path -> changes.add(new Change.PutValue(DATABASES, path, "")));
                }
                if (!answers.stream().allMatch(CopyCalls.Told::isDone)) {
                    putOff.add(space);
                    continue;
                }
                putOff.remove(space);
                values.keySet().forEach(key -> changes.add(new Change.RemoveValue(space, key)));
            }
            commit(changes);
        }
        return new ArrayList<>(warnings);
    }

    /** Blocks. A node that cannot be reached counts as a failure, since its files stay. */
    private <T> List<T> onEachNode(Function<CopyCalls, CompletableFuture<T>> call, Function<Throwable, T> failed) {
        List<CompletableFuture<T>> answers = new ArrayList<>();
        for (Member other : peers.others()) {
            answers.add(
                    other.state() == Member.State.UNREACHABLE
                            ? CompletableFuture.failedFuture(
                                    new IOException("The node " + other.address() + " cannot be reached"))
                            : call.apply(peers.on(other.id(), CopyCalls.class)));
        }
        answers.add(call.apply(copies));
        return answers.stream()
                .map(answer -> answer.exceptionally(failed).join())
                .toList();
    }

    private void commit(List<Change> changes) {
        CommitLoop.await(commits.attempt(transaction -> changes.forEach(transaction::write)));
    }
}
