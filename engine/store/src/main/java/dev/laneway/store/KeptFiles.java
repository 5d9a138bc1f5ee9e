package dev.laneway.store;

import dev.laneway.core.store.Change;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.StoreException.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps the directory in step with the table of files (STORE-6). A file is written before the commit that adds it and
 * deleted after the one that removes it, so a crash can leave a file too many but never one too few.
 */
final class KeptFiles {
    private final FileDirectory directory;

    /** Written, and part of no commit that was or may be stored. Only these can be discarded. */
    private final Set<String> loose = ConcurrentHashMap.newKeySet();

    /** For each shard, the changes to files in commits whose result is unknown. */
    private final Map<Integer, List<Change>> unsettled = new ConcurrentHashMap<>();

    KeptFiles(FileDirectory directory) {
        this.directory = directory;
    }

    long write(String id, InputStream content, long limit) throws IOException {
        long size = directory.write(id, content, limit);
        if (size <= limit) {
            loose.add(id);
        }
        return size;
    }

    void discard(String id) {
        if (loose.remove(id)) {
            directory.delete(id);
        }
    }

    /** Runs a commit of these changes, and then does to the files what it says. */
    void around(int shard, List<Change> changes, Runnable commit) {
        List<Change> own = new ArrayList<>(0);
        for (Change change : changes) {
            if (change instanceof Change.RemoveFile
                    || (change instanceof Change.AddFile(String id) && loose.remove(id))) {
                own.add(change);
            }
        }
        try {
            commit.run();
        } catch (StoreException e) {
            if (e.kind() == Kind.UNKNOWN) {
                unsettled.merge(
                        shard,
                        own,
                        (earlier, later) ->
                                Stream.concat(earlier.stream(), later.stream()).toList());
            } else {
                release(own, id -> false, id -> {});
            }
            throw e;
        }
        for (Change change : own) {
            if (change instanceof Change.RemoveFile(String id)) {
                loose.remove(id);
                directory.delete(id);
            }
        }
    }

    /** Once a shard's epoch is raised, the table says what became of its unknown commits. */
    void settle(int shard, Predicate<String> inTable) {
        List<Change> own = unsettled.remove(shard);
        if (own != null) {
            release(own, inTable, directory::delete);
        }
    }

    private void release(List<Change> own, Predicate<String> inTable, Consumer<String> removed) {
        Set<String> added = new HashSet<>();
        for (Change change : own) {
            if (change instanceof Change.AddFile(String id) && !inTable.test(id)) {
                added.add(id);
            } else if (change instanceof Change.RemoveFile(String id) && !added.contains(id) && !inTable.test(id)) {
                removed.accept(id);
            }
        }
        loose.addAll(added);
    }
}
