package dev.laneway.core.internal.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.VirtualTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CommitsOfUnitsTest {
    // The hashes of these two names are the same.
    private static final String ONE = "channel:http/a9353";
    private static final String OTHER = "channel:http/a11969";

    private final VirtualTime time = new VirtualTime();
    private final Store store = new MemoryStore();
    private final List<Commits> started = new ArrayList<>();

    @AfterEach
    void stop() {
        started.forEach(Commits::stop);
    }

    private Commits take(String unit, String owner) {
        Commits commits = Commits.ofUnit(unit, owner, store, time, time, () -> {});
        commits.start();
        started.add(commits);
        return commits;
    }

    @Test
    void aUnitFencesItsOwnLastOwnerAndNoOtherUnit() {
        Commits one = take(ONE, "a");
        Commits earlier = take(OTHER, "a");
        Commits later = take(OTHER, "b");

        List.of(one, earlier, later).forEach(commits -> {
            var unused = commits.confirm();
        });
        time.settle();

        assertThat(List.of(one, earlier, later)).map(Commits::isOpen).containsExactly(true, false, true);
    }

    @Test
    void aUnitThatIsFencedIsNamed() {
        Commits earlier = take(ONE, "a");
        var unused = take(ONE, "b");

        assertThatThrownBy(() -> CommitLoop.await(earlier.confirm())).hasMessageContaining(ONE);
    }
}
