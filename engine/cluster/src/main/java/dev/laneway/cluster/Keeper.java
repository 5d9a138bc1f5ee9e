package dev.laneway.cluster;

import com.google.common.base.Throwables;
import dev.laneway.core.cluster.Host;
import dev.laneway.core.cluster.Member;
import dev.laneway.core.cluster.Release;
import dev.laneway.core.store.StoreException;
import dev.laneway.postgres.Membership;
import dev.laneway.sdk.SetupException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that keeps a node in its cluster: it checks the current {@link Incarnation}, and replaces one that has ended. */
final class Keeper {
    private static final Logger LOG = LoggerFactory.getLogger(PekkoCluster.class);
    private static final Duration BEAT = Duration.ofSeconds(1);
    private static final Duration BEAT_WHILE_JOINING = Duration.ofMillis(200);
    private static final Duration EXIT_LIMIT = Duration.ofSeconds(15);

    private final NodeParts node;
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().daemon().name("laneway-cluster").factory(), new ThreadPoolExecutor.DiscardPolicy());
    private final CompletableFuture<Void> firstJoin = new CompletableFuture<>();
    private final AtomicBoolean isWoken = new AtomicBoolean();
    private final AtomicBoolean isClosed = new AtomicBoolean();
    private final long began = System.nanoTime();
    private volatile String id;
    private volatile @Nullable Incarnation current;
    private volatile boolean isRetired;
    private boolean isAnnounced;
    private String lastTrouble = "";

    Keeper(NodeAddress address, Timing timing, Host host, Membership table) {
        node = new NodeParts(address, timing, host, new Holdings(host), table, new Roster(table, timing), thread);
        id = newId();
    }

    String id() {
        return id;
    }

    @Nullable
    Incarnation current() {
        return current;
    }

    Holdings holdings() {
        return node.holdings();
    }

    void join() {
        thread.execute(this::beat);
        try {
            firstJoin.join();
        } catch (CompletionException e) {
            close();
            Throwable cause = Failures.causeOf(e);
            Throwables.throwIfInstanceOf(cause, SetupException.class);
            throw new SetupException("This node cannot join its cluster: " + cause.getMessage(), cause);
        }
    }

    void place(Set<String> units) {
        node.holdings().place(units);
        wake();
        Incarnation now = current;
        if (now != null) {
            now.actors.locateAll();
        }
    }

    /** Releases the units. From now on the node takes none, and does not join again. */
    CompletableFuture<Void> retire(Release how) {
        synchronized (this) {
            isRetired = true;
        }
        return node.holdings().close(how);
    }

    void close() {
        if (isClosed.getAndSet(true)) {
            return;
        }
        firstJoin.completeExceptionally(new SetupException("The node was stopped before it had joined its cluster."));
        Failures.waitFor(retire(Release.LOST), EXIT_LIMIT);
        Incarnation last = current;
        if (last != null && last.hasJoined() && last.ending() == null) {
            Failures.waitFor(last.actors.exit(), EXIT_LIMIT);
        }
        Runnable dispose = () -> {
            Incarnation now = current;
            if (now != null) {
                now.end("It has stopped.");
                discard(now);
            }
        };
        Failures.waitFor(
                CompletableFuture.runAsync(dispose, thread), node.timing().joining());
        thread.shutdownNow();
    }

    private void beat() {
        step();
        Duration pause = isAnnounced || !lastTrouble.isEmpty() ? BEAT : BEAT_WHILE_JOINING;
        var unused = thread.schedule(this::beat, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void wake() {
        if (!isWoken.getAndSet(true)) {
            thread.execute(() -> {
                isWoken.set(false);
                step();
            });
        }
    }

    private void step() {
        try {
            Incarnation now = current;
            if (now != null) {
                follow(now);
            } else if (!isRetired && isAddressFree()) {
                begin();
            }
        } catch (Exception | Error failure) {
            // Pekko throws checked exceptions undeclared, and nothing may end the beat.
            trouble(failure);
        }
    }

    private void follow(Incarnation now) {
        now.check();
        String ending = now.ending();
        if (ending != null) {
            if (isAnnounced && !isRetired) {
                LOG.warn("This node has stopped its runs and channels, and will join again. {}", ending);
            }
            discard(now);
            if (now.isOverdue()) {
                throw new SetupException(ending);
            }
        } else if (now.hasJoined() && !isAnnounced) {
            isAnnounced = true;
            lastTrouble = "";
            List<String> others = now.members().stream()
                    .filter(member -> !member.id().equals(now.id))
                    .map(Member::address)
                    .toList();
            LOG.info(
                    "This node, {}, {}.",
                    node.address(),
                    others.isEmpty() ? "is the only one of its cluster" : "has joined " + String.join(", ", others));
            node.host().membersChanged();
            now.actors.locateAll();
            firstJoin.complete(null);
        }
    }

    private void discard(Incarnation ended) {
        current = null;
        isAnnounced = false;
        ended.dispose();
        // The store is about to act for a new identity, under which no former unit may claim anything.
        Failures.waitFor(node.holdings().close(Release.LOST), node.timing().silence());
    }

    /**
     * This process has the port, so a row with its address is that of a dead predecessor. If the row still beats, two
     * machines go by one address, as when both say 127.0.0.1.
     */
    private boolean isAddressFree() {
        for (Roster.Row row : node.roster().read()) {
            if (!row.address().equals(node.address())) {
                continue;
            }
            if (firstJoin.isDone() || row.isSilentFor(BEAT.multipliedBy(3))) {
                node.table().remove(row.id());
            } else if (hasTriedFor(node.timing().silence())) {
                throw new SetupException("A running node on another machine already goes by " + node.address()
                        + ". Set cluster.host to the address at which the other nodes reach this machine.");
            } else {
                return false;
            }
        }
        return true;
    }

    private void begin() {
        String next = newId();
        NodeAddress.checked(node.address().host(), node.address().port());
        id = next;
        Incarnation now = new Incarnation(next, node, this::wake);
        synchronized (this) {
            if (!isRetired) {
                node.holdings().open(next);
            }
        }
        current = now;
    }

    /** The first join fails, so that a wrong setting stops the start. A node that has been a member keeps trying. */
    private void trouble(Throwable failure) {
        boolean mayPass =
                failure instanceof StoreException && !hasTriedFor(node.timing().joining());
        if (!mayPass && firstJoin.completeExceptionally(failure)) {
            isRetired = true;
            return;
        }
        String trouble = String.valueOf(failure.getMessage());
        if (!trouble.equals(lastTrouble) && !isRetired) {
            LOG.warn("This node cannot join its cluster yet, and keeps trying. {}", trouble);
        }
        lastTrouble = trouble;
    }

    private boolean hasTriedFor(Duration time) {
        return System.nanoTime() - began > time.toNanos();
    }

    private String newId() {
        return node.address() + "#"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    }
}
