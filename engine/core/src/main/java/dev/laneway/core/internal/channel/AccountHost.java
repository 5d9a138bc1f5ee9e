package dev.laneway.core.internal.channel;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.laneway.core.cluster.Release;
import dev.laneway.core.internal.account.Accounts;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Numbers;
import dev.laneway.core.internal.delivery.AccountOutbox;
import dev.laneway.core.internal.delivery.Outbox;
import dev.laneway.core.internal.inbox.ChannelInbox;
import dev.laneway.core.internal.inbox.Inboxes;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.remote.UnitHost;
import dev.laneway.core.internal.remote.Units;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.store.StoreException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes and releases channel accounts as the cluster says. Each take raises the account's own epoch, and then reads its outbox
 * and its inbox as a start does.
 */
@Singleton
final class AccountHost implements UnitHost {
    private static final Logger LOG = LoggerFactory.getLogger(AccountHost.class);

    /** In a hand-over. A send that takes longer is of unknown fate to the next owner. */
    private static final Duration FOR_SENDS = Duration.ofSeconds(1);

    /** In a hand-over. A request that takes longer is given to the next owner. */
    private static final Duration FOR_WEBHOOKS = Duration.ofMillis(500);

    private final Supervisors supervisors;
    private final Supervisors.Services services;
    private final Accounts accounts;
    private final Outbox outbox;
    private final Inboxes inboxes;
    private final Numbers numbers;
    private final Map<String, Account> held = new ConcurrentHashMap<>();
    private volatile boolean stopped;

    @Inject
    AccountHost(
            Supervisors supervisors,
            Supervisors.Services services,
            Accounts accounts,
            Outbox outbox,
            Inboxes inboxes,
            Numbers numbers,
            Peers peers) {
        this.supervisors = supervisors;
        this.services = services;
        this.accounts = accounts;
        this.outbox = outbox;
        this.inboxes = inboxes;
        this.numbers = numbers;
        peers.host(Units.CHANNEL, this);
    }

    @Override
    public CompletableFuture<Void> take(String unit, String owner, Runnable giveUp) {
        String id = Units.channelOf(unit);
        CompletableFuture<Void> ended = new CompletableFuture<>();
        Commits commits = Commits.ofUnit(
                unit, owner, services.store(), services.time(), services.threads(), () -> ended.complete(null));
        commits.start();
        try {
            // An inbox's order is that of its numbers, and the last owner's may be above this node's.
            numbers.skipAhead();
            ChannelInbox inbox = inboxes.take(id, commits);
            Account account = new Account(id, commits, outbox.take(id, commits));
            admit(account, new Hold(commits, account.replies.sending(), () -> inbox, true));
            var unused = ended.thenRun(() -> account.fenced(giveUp));
            return completedFuture(null);
        } catch (RuntimeException e) {
            var unused = commits.abandon(Accounts.moved(id));
            drop(id);
            throw e;
        }
    }

    private synchronized void admit(Account account, Hold hold) {
        if (stopped) {
            throw new StoreException(StoreException.Kind.UNAVAILABLE, "Laneway has stopped.", null);
        }
        held.put(account.id, account);
        accounts.hold(account.id, account.commits);
        supervisors.take(account.id, hold);
        LOG.info("The channel {} is this node's", account.id);
    }

    @Override
    public CompletableFuture<Void> release(String unit, Release how) {
        Account account = held.get(Units.channelOf(unit));
        return account == null ? completedFuture(null) : account.release(how);
    }

    /** Lets go of whatever the cluster has not taken away in time. */
    synchronized CompletableFuture<Void> stop() {
        stopped = true;
        return Futures.allOf(held.values().stream().map(account -> account.release(Release.HAND_OVER)));
    }

    private void drop(String id) {
        accounts.drop(id);
        outbox.drop(id);
        inboxes.drop(id);
        held.remove(id);
    }

    private final class Account {
        final String id;
        final Commits commits;
        final AccountOutbox replies;
        private @Nullable CompletableFuture<Void> released;

        Account(String id, Commits commits, AccountOutbox replies) {
            this.id = id;
            this.commits = commits;
            this.replies = replies;
        }

        /** Its loop has ended. The cluster may be out of reach, so the account does not wait to be told. */
        synchronized void fenced(Runnable giveUp) {
            if (released == null) {
                var unused = release(Release.LOST);
                giveUp.run();
            }
        }

        /** A loss also cuts a hand-over short. */
        synchronized CompletableFuture<Void> release(Release how) {
            if (how == Release.LOST) {
                var unused = commits.abandon(Accounts.moved(id));
            }
            if (released == null) {
                boolean isLost = how == Release.LOST;
                LOG.info(isLost ? "This node has lost the channel {}" : "The channel {} is handed over", id);
                released = services.deadlines()
                        .within(FOR_SENDS, isLost ? closeAtOnce() : replies.close())
                        .thenCompose(sent -> supervisors.release(id, isLost ? Duration.ZERO : FOR_WEBHOOKS))
                        .thenCompose(disconnected ->
                                services.deadlines().within(FOR_SENDS, commits.finish(Accounts.moved(id))))
                        .handle((stored, failure) -> {
                            var unused = commits.abandon(Accounts.moved(id));
                            drop(id);
                            return null;
                        });
            }
            return released;
        }

        private CompletableFuture<Void> closeAtOnce() {
            var unused = replies.close();
            return completedFuture(null);
        }
    }
}
