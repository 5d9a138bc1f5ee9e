package dev.laneway.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.laneway.core.message.Keys;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.StoreException.Kind;
import dev.laneway.postgres.Relay.Fault;
import dev.laneway.postgres.testing.LocalPostgres;
import dev.laneway.store.StoreInUseException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What becomes of a call when the network, the server or another client fails. */
class FaultsTest extends WithDatabase {
    private static final String MARK = "the marked value";

    @Test
    void aCommitAndALookUpAreOneRoundTripEach() throws IOException {
        try (Relay relay = new Relay(settings)) {
            PostgresStore store = node("a", relay.settings());
            Epoch epoch = store.claim(0, "a");
            for (int sequence = 1; sequence <= 3; sequence++) {
                var unused = relay.at(MARK, Fault.NONE);
                store.commit(
                        epoch,
                        sequence,
                        List.of(
                                new Change.MarkSeen(MARK, 1, 1),
                                new Change.PutValue("x", "k", "v"),
                                new Change.RemoveSession("s")));
                assertThat(relay.roundTrips()).isOne();
                unused = relay.at(MARK, Fault.NONE);
                assertThat(store.lookUp(Set.of("s"), Set.of(MARK)).seen()).hasSize(1);
                assertThat(relay.roundTrips()).isOne();
            }
        }
    }

    @Test
    void aCommitOfVeryManyStatementsIsStillWholeOrNothing() {
        PostgresStore store = node("a");
        List<Change> changes = new ArrayList<>(put("k", "v"));
        for (int round = 0; round < 400; round++) {
            changes.add(new Change.EndConversation("y"));
            changes.add(new Change.PutValue(Keys.conversationSpace("y", "runtime"), "k", "v"));
        }
        changes.add(new Change.AddFile("never-written"));
        assertRefused(Kind.REJECTED, () -> store.commit(store.claim(0, "a"), 1, changes));
        assertThat(store.spaces("")).isEmpty();
    }

    @Test
    void aCommitWhoseAnswerIsLostIsUnknownAndTheNextEpochNamesIt() throws IOException {
        try (Relay relay = new Relay(settings)) {
            PostgresStore store = node("a", relay.settings());
            Epoch epoch = store.claim(0, "a");
            var unused = relay.at(MARK, Fault.LOSE_ANSWER);
            assertRefused(Kind.UNKNOWN, () -> store.commit(epoch, 1, put("k", MARK)));
            assertThat(store.renew(0, "a").lastCommit()).isOne();
            assertThat(store.value("x", "k")).contains(MARK);
        }
    }

    @Test
    void aNodeThatFreezesInACommitDoesNotKeepTheNextOwnerOut() throws IOException {
        try (Relay relay = new Relay(settings)) {
            PostgresStore frozen = node("a", relay.settings());
            PostgresStore next = node("b");
            Epoch epoch = frozen.claim(0, "a");
            CompletableFuture<Void> stalled = relay.at(MARK, Fault.STALL);
            CompletableFuture<Kind> commit = failureOf(() -> frozen.commit(epoch, 1, put("k", MARK)));
            stalled.join();
            awaitAWriter(next);

            assertThat(next.membership().remove("a")).isTrue();
            assertThat(next.claim(0, "b").lastCommit()).isZero();

            relay.mend();
            assertThat(commit).succeedsWithin(PATIENCE).isEqualTo(Kind.UNKNOWN);
            assertThat(next.value("x", "k")).isEmpty();
            assertRefused(Kind.FENCED, () -> frozen.renew(0, "a"));
        }
    }

    @Test
    void whenPacketsAreDroppedEveryCallEndsAndTheStoreComesBackByItself() throws IOException {
        try (Relay relay = new Relay(settings)) {
            PostgresStore store = kept(PostgresStore.open(relay.settings()));
            Epoch epoch = store.claim(0, "a");
            // More than the sockets' buffers hold, so that the write itself is stuck.
            String large = MARK + "x".repeat(32 << 20);
            CompletableFuture<Void> stalled = relay.at(MARK, Fault.STALL);
            CompletableFuture<Kind> commit = failureOf(() -> store.commit(epoch, 1, put("k", large)));
            stalled.join();
            relay.cut();
            CompletableFuture<Kind> read = failureOf(() -> store.value("x", "k"));

            assertThat(commit).succeedsWithin(PATIENCE).isEqualTo(Kind.UNKNOWN);
            assertThat(read).succeedsWithin(PATIENCE).isEqualTo(Kind.UNAVAILABLE);
            assertRefused(Kind.UNAVAILABLE, () -> store.commit(epoch, 2, put("k", "v")));

            relay.mend();
            Epoch renewed = await().atMost(PATIENCE).ignoreExceptions().until(() -> store.renew(0, "a"), it -> true);
            assertThat(renewed.lastCommit()).isZero();
            store.commit(renewed, 1, put("k", "v"));
        }
    }

    @Test
    void whatWasCommittedOutlastsACrashOfAServerThatIsSetNotToWait() throws IOException {
        try (LocalPostgres server = LocalPostgres.start("synchronous_commit = off", "wal_writer_delay = 10s")) {
            PostgresSettings own = server.newDatabase();
            try (PostgresStore store = PostgresStore.open(own)) {
                assertThat(store.warnings()).isEmpty();
                Epoch epoch = store.claim(0, "a");
                store.writeFile("loose", new ByteArrayInputStream(new byte[1]), 1);
                store.commit(epoch, 1, put("k", "v"));
                server.crash();
                await().atMost(PATIENCE)
                        .untilAsserted(() -> assertRefused(Kind.UNAVAILABLE, () -> store.commit(epoch, 2, List.of())));

                server.resume();
                assertThatThrownBy(() -> PostgresStore.open(own)).isInstanceOf(StoreInUseException.class);
                assertThat(store.value("x", "k")).contains("v");
                store.commit(epoch, 2, List.of(new Change.AddFile("loose")));
            }
        }
    }

    @Test
    void anotherProgramsLockMakesTheStoreUnavailableAndIsLeftAlone() throws Exception {
        PostgresStore store = node("a");
        Epoch epoch = store.claim(0, "a");
        try (Connection other = connect()) {
            other.setAutoCommit(false);
            Statements.run(other, "LOCK laneway.space_values");
            assertRefused(Kind.UNAVAILABLE, () -> store.commit(epoch, 1, put("k", "v")));
            other.commit();
        }
        store.commit(epoch, 1, put("k", "v"));
    }

    @Test
    void shardsThatWriteTheSameRowsInOppositeOrdersAllCommit() {
        List<PostgresStore> nodes = List.of(node("a"), node("b"));
        List<Change> changes = IntStream.range(0, 50)
                .<Change>mapToObj(key -> new Change.PutValue("x", "k" + key, "v"))
                .toList();
        List<CompletableFuture<Kind>> shards = IntStream.range(0, 8)
                .mapToObj(shard -> failureOf(() -> {
                    PostgresStore store = nodes.get(shard % 2);
                    Epoch epoch = store.claim(shard, "owner");
                    for (int sequence = 1; sequence <= 10; sequence++) {
                        store.commit(epoch, sequence, shard < 4 ? changes : changes.reversed());
                    }
                }))
                .toList();
        assertThat(shards)
                .allSatisfy(shard -> assertThat(shard).succeedsWithin(PATIENCE).isNull());
    }

    @Test
    void ofTwoShardsThatAdmitOneIdAtOnceTheSecondIsRejected() throws IOException {
        try (Relay relay = new Relay(settings)) {
            PostgresStore first = node("a", relay.settings());
            PostgresStore second = node("b");
            Epoch one = first.claim(0, "a");
            Epoch other = second.claim(1, "b");
            CompletableFuture<Void> stalled = relay.at(MARK, Fault.STALL);
            List<Change> admit = List.of(new Change.MarkSeen("id", 1, 1), new Change.PutValue("x", "k", MARK));
            CompletableFuture<Kind> firsts = failureOf(() -> first.commit(one, 1, admit));
            stalled.join();
            CompletableFuture<Kind> seconds =
                    failureOf(() -> second.commit(other, 1, List.of(new Change.MarkSeen("id", 2, 1))));
            relay.mend();

            long admitted = firsts.join() == null ? 1 : 2;
            assertThat(Arrays.asList(firsts.join(), seconds.join())).containsOnlyOnce((Kind) null);
            assertThat(second.seen("id")).hasValue(admitted);
        }
    }

    @Test
    void anInterruptedThreadIsServedAndStaysInterrupted() {
        PostgresStore store = node("a");
        CompletableFuture<Boolean> stillInterrupted = CompletableFuture.supplyAsync(
                () -> {
                    Thread.currentThread().interrupt();
                    store.commit(store.claim(0, "a"), 1, put("k", "v"));
                    return Thread.interrupted();
                },
                Thread::startVirtualThread);
        assertThat(stillInterrupted).succeedsWithin(PATIENCE).isEqualTo(true);
    }

    private static void awaitAWriter(PostgresStore store) {
        String writers = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND backend_xid IS NOT NULL";
        await().atMost(PATIENCE)
                .until(() -> store.database().read(Database.Use.READS, it -> Statements.any(it, writers)));
    }
}
