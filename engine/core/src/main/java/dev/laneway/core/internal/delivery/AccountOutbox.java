package dev.laneway.core.internal.delivery;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.laneway.core.internal.account.Accounts;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.time.SerialExecutor;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends one account's replies, which the shards of any node have stored, for as long as this node has the account.
 *
 * <p>Each reply comes with an {@link Arrival}. A round reads the account's arrivals at one moment, puts their replies in line
 * by rising number, and removes them. A prompt only starts a round, as a timer does, so a lost prompt strands nothing, a
 * repeated one finds nothing, and no reply passes an earlier one of its session.
 */
public final class AccountOutbox implements OutboxCalls {
    private static final Logger LOG = LoggerFactory.getLogger(AccountOutbox.class);
    private static final long LOOK_EVERY_MS = 2000;

    private final String account;
    private final Commits commits;
    private final Sending sending;
    private final RemotePreviews previews;
    private final Accounts accounts;
    private final Timekeeper time;
    private final SerialExecutor rounds;

    /** The round that has not begun to read, which all who ask meanwhile can share. Guarded by this. */
    private @Nullable CompletableFuture<Void> nextRound;

    AccountOutbox(String account, Commits commits, Sending.Services services, Accounts accounts, Peers peers) {
        this.account = account;
        this.commits = commits;
        this.accounts = accounts;
        sending = new Sending(commits, services);
        previews = new RemotePreviews(sending, commits, peers, services.deadlines());
        time = services.time();
        rounds = new SerialExecutor(services.threads(), "The outbox of " + account);
    }

    public Sending sending() {
        return sending;
    }

    /** A scan is not of one moment, so it could see a new reply and miss the one before. Those are left to the first round. */
    void start() {
        sending.restore(account::equals, sending.stored::isAnnounced);
        lookNowAndThen();
    }

    /** Starts no more sends. The result completes once those under way have ended, and what became of them is stored. */
    public CompletableFuture<Void> close() {
        sending.senders.close();
        return sending.senders.whenIdle();
    }

    private void lookNowAndThen() {
        if (!sending.senders.isClosed()) {
            // The commit is how an account that has nothing to do learns that it has been taken away.
            var unused = commits.confirmed();
            for (CompletableFuture<List<Drafts.Id>> ids : previews.abandoned()) {
                unused = ids.thenCompose(this::previewsClosed);
            }
            unused = prompt().whenComplete((done, failure) -> time.after(LOOK_EVERY_MS, this::lookNowAndThen));
        }
    }

    @Override
    public synchronized CompletableFuture<Void> prompt() {
        if (nextRound == null) {
            nextRound = CompletableFuture.runAsync(this::takeUpArrivals, rounds);
        }
        return nextRound;
    }

    private void takeUpArrivals() {
        synchronized (this) {
            nextRound = null;
        }
        CompletableFuture<Void> removed = completedFuture(null);
        try {
            for (Arrival arrival : sending.stored.arrivalsOf(account)) {
                Optional<PendingSend> pending = sending.stored.load(arrival.number());
                removed = sending.stored.removeArrival(account, arrival.number());
                pending.ifPresent(reply -> sending.add(reply, arrival.run(), arrival.part()));
            }
        } catch (StoreException e) {
            LOG.debug("The new replies on {} could not be read", account, e);
            throw e;
        } finally {
            // The loop keeps its order, so the next round finds none of them again.
            CommitLoop.await(removed);
        }
    }

    /** A round comes first, or it could put a reply in line that has just been discarded. */
    @Override
    public CompletableFuture<Boolean> carryOut(Sending.Order order, long number) {
        return prompt().thenCompose(done -> accounts.apart(() -> sending.carryOut(order, number)));
    }

    @Override
    public CompletableFuture<ReplyStream.Pace> paceAt(Route route) {
        return accounts.apart(() -> sending.paceAt(route));
    }

    @Override
    public CompletableFuture<Void> previewChanged(Drafts.Id id, ShownPreview.Place place) {
        previews.changed(id, place);
        return completedFuture(null);
    }

    /** A round comes first, in which the run's last reply takes the place of its preview. */
    @Override
    public CompletableFuture<Void> previewsClosed(List<Drafts.Id> ids) {
        return ids.isEmpty() ? completedFuture(null) : prompt().thenRun(() -> ids.forEach(previews::drop));
    }
}
