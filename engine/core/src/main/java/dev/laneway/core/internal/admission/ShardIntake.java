package dev.laneway.core.internal.admission;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.internal.background.TaskRunner;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.post.Posts;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.session.SessionViews;
import dev.laneway.core.internal.session.Sessions;
import dev.laneway.core.internal.session.ShardContext;
import dev.laneway.core.internal.usage.BudgetKeeper;
import dev.laneway.core.message.Entry;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.queue.DropVerdict;
import dev.laneway.sdk.queue.Overflow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Admits a shard's submissions, in the order in which they were made for each session. Confined to the commit loop.
 *
 * <p>A plugin's drop strategy must not run on the loop. While one is being asked, that session's later submissions stand in
 * line behind the one that overflowed, and every other session goes on.
 */
public final class ShardIntake {
    private final Store store;
    private final Intake intake;
    private final MessageEdits edits;
    private final DropStrategies strategies;
    private final ShardContext shard;
    private final Map<String, List<Pending>> lines = new HashMap<>();

    /** Those that have stood in line and have no answer yet. No job of theirs would outlast a reload. */
    private final Set<Pending> held = Collections.newSetFromMap(new IdentityHashMap<>());

    public ShardIntake(
            SessionServices node,
            ShardContext shard,
            Sessions sessions,
            SessionViews views,
            TaskRunner tasks,
            Posts posts,
            DropStrategies strategies,
            CommandServices services) {
        this.shard = shard;
        store = node.store;
        this.strategies = strategies;
        Commands commands =
                new Commands(sessions, views, tasks, node.settings, strategies, posts, node.routes, services);
        edits = new MessageEdits(sessions, node.replies);
        BudgetKeeper budgets = new BudgetKeeper(node.store, node.time, node.budgets, shard.index());
        intake = new Intake(node, sessions, new SeenIds(node, sessions.reads()), commands, budgets);
    }

    /** The answer completes after the commit that decides it. */
    public void consider(Transaction transaction, Prepared prepared, CompletableFuture<Admitted> answer) {
        if (!answer.isDone()) {
            consider(transaction, new Pending(prepared, answer));
        }
    }

    /** The stored message that holds the one with this submission's id, as of the last commit. */
    public Optional<Entry> admittedAs(Prepared prepared) {
        return SeenIds.find(prepared.route(), prepared.id(), store);
    }

    public MessageEdits edits() {
        return edits;
    }

    public void failHeld(StoreException failure) {
        held.forEach(pending -> pending.answer.completeExceptionally(failure));
    }

    public void discard() {
        held.forEach(pending ->
                pending.answer.complete(new Admitted.Refused("The message was not stored. Try again.", true)));
    }

    private void consider(Transaction transaction, Pending pending) {
        String session = pending.prepared.session();
        List<Pending> line = lines.get(session);
        if (line != null) {
            line.add(pending);
            held.add(pending);
            return;
        }
        switch (intake.consider(transaction, pending.prepared)) {
            case Intake.Decision.Made(Admitted answer) -> answer(transaction, pending, answer);
            case Intake.Decision.NeedsVerdict(Intake.Candidate candidate, String strategy, Overflow overflow) -> {
                CompletableFuture<Optional<DropVerdict>> verdict = strategies.ask(strategy, overflow);
                if (verdict.isDone()) {
                    answer(
                            transaction,
                            pending,
                            intake.enqueue(
                                    transaction, candidate, verdict.join().orElse(null)));
                } else {
                    lines.put(session, new ArrayList<>(List.of(pending)));
                    held.add(pending);
                    CompletableFuture<Void> unused = verdict.thenAccept(
                            given -> shard.post(null, later -> resume(later, candidate, given.orElse(null))));
                }
            }
        }
    }

    private void resume(Transaction transaction, Intake.Candidate candidate, @Nullable DropVerdict verdict) {
        List<Pending> line = requireNonNull(lines.remove(candidate.prepared().session()));
        // One that already has its answer was refused along with a commit that failed, and must not be stored now.
        if (!line.getFirst().answer.isDone()) {
            answer(transaction, line.getFirst(), intake.resume(transaction, candidate, verdict));
        }
        line.stream()
                .skip(1)
                .filter(pending -> !pending.answer.isDone())
                .forEach(pending -> consider(transaction, pending));
    }

    private void answer(Transaction transaction, Pending pending, Admitted answer) {
        transaction.afterCommit(() -> {
            held.remove(pending);
            pending.answer.complete(answer);
        });
    }

    private record Pending(Prepared prepared, CompletableFuture<Admitted> answer) {}
}
