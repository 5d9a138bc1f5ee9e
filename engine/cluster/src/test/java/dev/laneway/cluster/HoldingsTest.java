package dev.laneway.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.cluster.Host;
import dev.laneway.core.cluster.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HoldingsTest {
    private static final String UNIT = "shard:0";

    private final SlowHost host = new SlowHost();
    private final Holdings holdings = new Holdings(host);

    @BeforeEach
    void open() {
        holdings.place(Set.of(UNIT));
        holdings.open("first");
    }

    @Test
    void aUnitThatIsLostDuringItsTakeIsReleasedAfterIt() {
        Holdings.Tenure tenure = take("first");
        var closed = holdings.close(Release.LOST);
        assertThat(host.calls).containsExactly("take as first");

        host.finishStep();

        assertThat(host.calls).containsExactly("take as first", "LOST");
        assertThat(holdings.answer(UNIT, tenure.number, new byte[0])).isEmpty();
        assertThat(closed).isNotDone();
        host.finishStep();
        assertThat(closed).isDone();
    }

    @Test
    void aNewIdentityWaitsForTheReleaseAndTheOldOneTakesNothing() {
        Holdings.Tenure former = take("first");
        host.finishStep();
        var unused = holdings.close(Release.LOST);
        holdings.open("second");

        assertThat(holdings.take(UNIT, "first", () -> completedFuture(null))).isEmpty();
        unused = take("second").end(Release.LOST);
        Holdings.Tenure next = take("second");
        assertThat(host.calls).containsExactly("take as first", "LOST");

        host.finishStep();
        host.finishStep();
        assertThat(host.calls).containsExactly("take as first", "LOST", "take as second");
        assertThat(holdings.answer(UNIT, former.number, new byte[0])).isEmpty();
        assertThat(holdings.answer(UNIT, next.number, new byte[0])).isPresent();
    }

    @Test
    void aCloseDoesNotWaitForATakeThatHasNotReachedTheHost() {
        CompletableFuture<Void> clearance = new CompletableFuture<>();
        assertThat(holdings.take(UNIT, "first", () -> clearance)).isPresent();

        assertThat(holdings.close(Release.LOST)).isDone();

        clearance.complete(null);
        assertThat(host.calls).isEmpty();
    }

    private Holdings.Tenure take(String id) {
        return holdings.take(UNIT, id, () -> completedFuture(null)).orElseThrow();
    }

    private static final class SlowHost implements Host {
        final List<String> calls = new ArrayList<>();
        private CompletableFuture<Void> step;

        void finishStep() {
            step.complete(null);
        }

        private CompletableFuture<Void> begin(String call) {
            calls.add(call);
            step = new CompletableFuture<>();
            return step;
        }

        @Override
        public CompletableFuture<Void> take(String unit, String owner, Runnable giveUp) {
            return begin("take as " + owner);
        }

        @Override
        public CompletableFuture<Void> release(String unit, Release how) {
            return begin(how.name());
        }

        @Override
        public CompletableFuture<byte[]> answer(String unit, byte[] request) {
            return completedFuture(request);
        }

        @Override
        public void membersChanged() {}
    }
}
