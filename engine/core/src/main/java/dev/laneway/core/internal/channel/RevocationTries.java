package dev.laneway.core.internal.channel;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.internal.account.Accounts;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sees revocations through. In a cluster they need the shards of other nodes, so one waits until this node has joined, and is
 * tried again while a shard is out of reach. On a lone node it is simply carried out.
 */
@Singleton
final class RevocationTries {
    private static final Logger LOG = LoggerFactory.getLogger(RevocationTries.class);
    private static final long RETRY_MS = 2000;

    private final Accounts accounts;
    private final Timekeeper time;
    private final Threads threads;
    private final ReentrantLock lock = new ReentrantLock();

    // Guarded by the lock.
    private final Map<String, IntSupplier> unfinished = new LinkedHashMap<>();
    private Timekeeper.Timer retry = Timekeeper.Timer.NONE;
    private boolean hasJoined;

    @Inject
    RevocationTries(Accounts accounts, Timekeeper time, Threads threads) {
        this.accounts = accounts;
        this.time = time;
        this.threads = threads;
    }

    /**
     * Tries a revocation, and says how many messages have been cancelled by now.
     *
     * @param key what the revocation is about; a newer one replaces one that is unfinished
     */
    @CanIgnoreReturnValue
    int carryOut(String key, IntSupplier revocation) {
        return accounts.areSpread() ? tryAll(() -> unfinished.put(key, revocation)) : revocation.getAsInt();
    }

    void joined() {
        tryAll(() -> hasJoined = true);
    }

    @CanIgnoreReturnValue
    private int tryAll(Runnable first) {
        int cancelled = 0;
        lock.lock();
        try {
            first.run();
            retry.cancel();
            for (Iterator<IntSupplier> next = unfinished.values().iterator(); hasJoined && next.hasNext(); ) {
                cancelled += next.next().getAsInt();
                next.remove();
            }
        } catch (StoreException e) {
            LOG.warn("The work of those who have lost access is not all cancelled yet: {}", e.getMessage());
            retry = time.after(RETRY_MS, () -> threads.startVirtual("A revocation", () -> tryAll(() -> {})));
        } finally {
            lock.unlock();
        }
        return cancelled;
    }
}
