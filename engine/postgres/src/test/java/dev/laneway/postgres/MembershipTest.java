package dev.laneway.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.store.Change;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.StoreException.Kind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MembershipTest extends WithDatabase {
    @Test
    void aRemovedNodeCanNeitherCommitNorClaimUntilItJoinsAsANewOne() {
        PostgresStore a = node("a");
        PostgresStore b = node("b");
        Epoch epoch = a.claim(0, "loop");
        Epoch others = b.claim(1, "loop");
        a.commit(epoch, 1, put("k", "first"));

        assertThat(b.membership().removeAsMember("a")).isTrue();

        assertRefused(Kind.FENCED, () -> a.commit(epoch, 2, put("k", "late")));
        assertRefused(Kind.FENCED, () -> a.renew(0, "loop"));
        assertRefused(Kind.FENCED, () -> a.claim(2, "loop"));
        assertRefused(Kind.FENCED, () -> a.membership().join("a", "host-of-a", ""));
        assertThat(a.membership().heartbeat()).isFalse();
        assertThat(a.membership().removeAsMember("b")).isFalse();
        b.commit(others, 1, List.of());

        a.membership().join("a2", "host-of-a", "details");
        assertRefused(Kind.FENCED, () -> a.renew(0, "loop"));
        assertThat(a.claim(0, "new loop").lastCommit()).isOne();
        assertThat(b.membership().members()).extracting(Membership.Member::id).containsExactly("b", "a2");
    }

    @Test
    void onlyAProcesssOwnLoopWorksWithoutARow() {
        PostgresStore store = kept(PostgresStore.openShared(settings));
        assertRefused(Kind.FENCED, () -> store.claim(-2, "account"));
        Epoch own = store.claim(Integer.MIN_VALUE, "own");
        store.membership().join("a", "host", "");
        store.membership().remove("a");
        store.commit(own, 1, put("k", "v"));
        assertThat(store.renew(Integer.MIN_VALUE, "own").lastCommit()).isOne();
    }

    @Test
    void aClaimThatRacesItsNodesRemovalNeverSurvivesIt() {
        PostgresStore remover = node("remover");
        PostgresStore store = kept(PostgresStore.openShared(settings));
        for (int round = 0; round < 20; round++) {
            store.membership().join("n" + round, "host", "");
            CompletableFuture<Epoch> claim = meanwhile(() -> store.claim(0, "loop"));
            remover.membership().remove("n" + round);
            Epoch epoch = claim.exceptionally(fenced -> new Epoch(0, 0, 0)).join();
            assertRefused(Kind.FENCED, () -> store.commit(epoch, 1, List.of()));
        }
    }

    @Test
    void anUncommittedFileLastsAsLongAsItsNodeAndAnyNodeCanAddIt() throws IOException {
        byte[] content = new byte[2 * FilePieces.PIECE_BYTES];
        new Random(1).nextBytes(content);
        PostgresStore a = node("a");
        a.writeFile("added", new ByteArrayInputStream(content), content.length);
        a.writeFile("loose", new ByteArrayInputStream(content), content.length);
        PostgresStore b = node("b");
        Epoch epoch = b.claim(0, "b");
        b.commit(epoch, 1, List.of(new Change.AddFile("added")));
        a.discardFile("added");

        b.membership().remove("a");

        assertRefused(Kind.REJECTED, () -> b.commit(epoch, 2, List.of(new Change.AddFile("loose"))));
        assertRefused(Kind.UNAVAILABLE, () -> a.writeFile("late", new ByteArrayInputStream(content), content.length));
        try (InputStream stored = b.openFile("added").orElseThrow()) {
            assertThat(stored.readAllBytes()).isEqualTo(content);
        }
        try (InputStream stored = b.openFile("added").orElseThrow()) {
            b.commit(epoch, 2, List.of(new Change.RemoveFile("added")));
            assertThatThrownBy(stored::readAllBytes).isInstanceOf(IOException.class);
        }
    }

    @Test
    void aLeaseHasOneHolderUntilItRunsOutIsReleasedOrItsNodeIsRemoved() {
        Membership a = node("a").membership();
        Membership b = node("b").membership();
        Duration hour = Duration.ofHours(1);
        assertThat(a.acquireLease("l", "a", hour)).isTrue();
        assertThat(b.acquireLease("l", "b", hour)).isFalse();
        assertThat(b.releaseLease("l", "b")).isFalse();
        assertThat(a.acquireLease("l", "a", Duration.ZERO)).isTrue();
        assertThat(b.acquireLease("l", "b", hour)).isTrue();
        assertThat(b.releaseLease("l", "b")).isTrue();
        assertThat(a.acquireLease("l", "a", hour)).isTrue();
        b.remove("a");
        assertThat(a.acquireLease("l", "a", hour)).isFalse();
        assertThat(b.acquireLease("l", "b", hour)).isTrue();
    }

    @Test
    void theFirstSharedValueStaysUntilItIsReplaced() {
        Membership a = node("a").membership();
        assertThat(a.shareIfAbsent("n", "1")).isEqualTo("1");
        assertThat(node("b").membership().shareIfAbsent("n", "2")).isEqualTo("1");
        a.share("n", "3");
        assertThat(a.shareIfAbsent("n", "4")).isEqualTo("3");
    }
}
