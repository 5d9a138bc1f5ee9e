package dev.laneway.core.internal.account;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.remote.Units;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reaches a channel account on whichever node has it. A lone node has them all.
 *
 * <p>An account has a home once it has been configured or called, and keeps it until the nodes stop. One that has left the
 * configuration is not connected, but its stored replies and events still need an owner.
 */
@Singleton
public final class Accounts {
    private final Peers peers;
    private final Commits ofNode;
    private final Threads threads;
    private final Set<String> placed = ConcurrentHashMap.newKeySet();
    private final Map<String, Commits> held = new ConcurrentHashMap<>();

    @Inject
    Accounts(Peers peers, Commits ofNode, Threads threads) {
        this.peers = peers;
        this.ofNode = ofNode;
        this.threads = threads;
    }

    public boolean areSpread() {
        return peers.isCluster();
    }

    /** Has the cluster find the account a home. Never blocks. */
    public void place(String account) {
        if (!placed.contains(account)) {
            synchronized (placed) {
                placed.add(account);
                peers.place(Units.CHANNEL, placed.stream().map(Units::ofChannel).collect(Collectors.toSet()));
            }
        }
    }

    public <T> T at(String account, Class<T> calls) {
        place(account);
        return peers.at(Units.ofChannel(account), calls);
    }

    public <T> void serve(Class<T> calls, Function<String, ? extends T> ofAccount) {
        peers.serve(calls, unit -> ofAccount.apply(Units.channelOf(unit)));
    }

    /** For a served call that blocks, and would hold up the account's other calls and its release. */
    public <T> CompletableFuture<T> apart(Supplier<T> work) {
        return areSpread()
                ? CompletableFuture.supplyAsync(work, task -> threads.startVirtual("A call to an account", task))
                : completedFuture(work.get());
    }

    /** This node has the account until it {@linkplain #drop drops} it. */
    public void hold(String account, Commits commits) {
        held.put(account, commits);
    }

    public void drop(String account) {
        held.remove(account);
    }

    /**
     * For a change that rests on nothing in memory. Whatever has memory of an account keeps the commits under which it read
     * that, so that it is fenced even if the account comes back to this node.
     *
     * @throws StoreException if this node does not have the account
     */
    public Commits commitsOf(String account) {
        return areSpread() ? orMoved(held.get(account), account) : ofNode;
    }

    /** A part of an account, which is null once this node has let go of it. */
    public static <T> T orMoved(@Nullable T part, String account) {
        if (part == null) {
            throw moved(account);
        }
        return part;
    }

    public static StoreException moved(String account) {
        return new StoreException(
                StoreException.Kind.UNAVAILABLE, "The channel " + account + " is moving to another node.", null);
    }
}
