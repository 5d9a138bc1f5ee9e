package dev.laneway.core.internal.run;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.runtime.ConversationState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;

/**
 * A conversation's state as one run sees it: the store as it was when the run began, under the run's own writes. Only
 * the lease's holder writes there, so nothing else can have changed it.
 */
final class BufferedState implements ConversationState {
    /** Small, since a runtime that remembers its last turn needs only the newest few entries. */
    private static final int FIRST_PAGE = 4;

    private static final int PAGE = 64;

    private final Store store;
    private final PatientReads reads;
    private final String space;
    private final Commit commit;
    private final Map<String, Optional<String>> values = new HashMap<>();
    private final List<String> appended = new ArrayList<>();
    private List<Change> unsent = new ArrayList<>();
    private long storedSize = -1;

    BufferedState(Store store, PatientReads reads, String space, Commit commit) {
        this.store = store;
        this.reads = reads;
        this.space = space;
        this.commit = commit;
    }

    @Override
    public Optional<String> get(String key) {
        return reads.read(() -> valueOf(key));
    }

    private synchronized Optional<String> valueOf(String key) {
        Optional<String> own = values.get(key);
        return own != null ? own : store.value(space, key);
    }

    @Override
    public synchronized void put(String key, String value) {
        values.put(requireNonNull(key, "key"), Optional.of(value));
        unsent.add(new Change.PutValue(space, key, value));
    }

    @Override
    public synchronized void remove(String key) {
        values.put(requireNonNull(key, "key"), Optional.empty());
        unsent.add(new Change.RemoveValue(space, key));
    }

    @Override
    public void append(String entry) {
        long stored = reads.read(this::storedSize);
        synchronized (this) {
            unsent.add(new Change.AppendLog(space, stored + appended.size(), requireNonNull(entry, "entry")));
            appended.add(entry);
        }
    }

    @Override
    public Iterable<String> newestFirst() {
        long stored = reads.read(this::storedSize);
        List<String> own;
        synchronized (this) {
            own = List.copyOf(appended.reversed());
        }
        return () -> new Iterator<>() {
            private Iterator<String> page = own.iterator();
            private long unread = stored;

            @Override
            public boolean hasNext() {
                if (!page.hasNext() && unread > 0) {
                    int size = unread == stored ? FIRST_PAGE : PAGE;
                    page = reads.read(() -> store.log(space, unread, size)).iterator();
                    unread -= size;
                }
                return page.hasNext();
            }

            @Override
            public String next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return page.next();
            }
        };
    }

    @Override
    public void commit() throws InterruptedException {
        commit.run();
    }

    /** The writes since the last call, for the caller to commit. */
    synchronized List<Change> drain() {
        List<Change> writes = unsent;
        unsent = new ArrayList<>();
        return writes;
    }

    private synchronized long storedSize() {
        if (storedSize < 0) {
            storedSize = store.logSize(space);
        }
        return storedSize;
    }

    interface Commit {
        void run() throws InterruptedException;
    }
}
