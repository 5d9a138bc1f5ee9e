package dev.laneway.core.internal.session;

import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.store.Lookup;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoredSession;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The one read that a group of jobs makes before it runs. What it did not foresee is read when it is asked for. */
public final class GroupReads {
    private final Store store;
    private final Set<String> askedSessions = new HashSet<>();
    private final Set<String> askedIds = new HashSet<>();
    private Lookup found = new Lookup(Map.of(), Map.of());

    GroupReads(Store store) {
        this.store = store;
    }

    void prepare(List<Subject> subjects, Predicate<String> isLoaded) {
        askedSessions.clear();
        askedIds.clear();
        for (Subject subject : subjects) {
            if (subject.session() != null && !isLoaded.test(subject.session())) {
                askedSessions.add(subject.session());
            }
            if (subject.seenKey() != null) {
                askedIds.add(subject.seenKey());
            }
        }
        found = askedSessions.isEmpty() && askedIds.isEmpty()
                ? new Lookup(Map.of(), Map.of())
                : store.lookUp(askedSessions, askedIds);
    }

    /** The number of the message that came with this id, as of the last commit. */
    public Optional<Long> seen(String key) {
        return Optional.ofNullable((askedIds.contains(key) ? found : store.lookUp(Set.of(), Set.of(key)))
                .seen()
                .get(key));
    }

    Optional<StoredSession> session(String key) {
        return Optional.ofNullable((askedSessions.contains(key) ? found : store.lookUp(Set.of(key), Set.of()))
                .sessions()
                .get(key));
    }
}
