package dev.laneway.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.core.cluster.Host;
import dev.laneway.core.cluster.Member;
import dev.laneway.core.cluster.Release;
import dev.laneway.sdk.SetupException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.remote.RemoteActorRefProvider;
import org.awaitility.core.ConditionFactory;

/** Real nodes on loopback, whose engines echo. They note each breach of the order that a host is promised. */
final class TestNodes implements AutoCloseable {
    static final Set<String> UNITS = Set.of(
            "shard:0", "shard:1", "shard:2", "shard:3", "shard:4", "shard:5", "channel:a", "channel:b/c", "channel:d");
    static final Timing TIMING = new Timing(
            Duration.ofSeconds(4),
            Duration.ofSeconds(2),
            Duration.ofSeconds(6),
            Duration.ofSeconds(60),
            Duration.ofSeconds(60));

    private static final AtomicInteger NEXT_PORT = new AtomicInteger(new Random().nextInt(20_000, 28_000));

    final MemoryTable table = new MemoryTable();
    final List<Node> running = new CopyOnWriteArrayList<>();

    /** The requests of four bytes, as numbers, in the order in which any node carried them out. */
    final Queue<Integer> carriedOut = new LinkedBlockingQueue<>();

    private final List<String> breaches = new CopyOnWriteArrayList<>();
    private final Map<String, String> owners = new ConcurrentHashMap<>();

    static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(90));
    }

    /** Its port lies below those that the system hands out, so a test beside this one does not get it while it is unused. */
    static NodeAddress freeAddress() {
        return Stream.generate(() -> new NodeAddress("127.0.0.1", NEXT_PORT.getAndIncrement()))
                .filter(TestNodes::isFree)
                .findFirst()
                .orElseThrow();
    }

    /** Starts them at the same moment. */
    List<Node> start(int count) {
        List<Node> nodes = Stream.generate(() -> new Node(freeAddress(), TIMING))
                .limit(count)
                .toList();
        nodes.stream()
                .map(node -> CompletableFuture.runAsync(node::join, Thread::startVirtualThread))
                .toList()
                .forEach(CompletableFuture::join);
        return nodes;
    }

    /** Until the running nodes are one cluster, with each unit on one node and each kind spread evenly. */
    void awaitSettled() {
        soon().untilAsserted(() -> {
            for (Node node : running) {
                assertThat(node.cluster.members())
                        .allMatch(member -> member.state() == Member.State.UP)
                        .extracting(Member::id)
                        .containsExactlyInAnyOrderElementsOf(
                                running.stream().map(it -> it.cluster.self()).toList());
                assertThat(node.held)
                        .filteredOn(unit -> unit.startsWith("shard:"))
                        .hasSize(6 / running.size());
                assertThat(node.held).anyMatch(unit -> unit.startsWith("channel:"));
            }
            assertThat(running.stream().flatMap(node -> node.held.stream())).containsExactlyInAnyOrderElementsOf(UNITS);
        });
    }

    @Override
    public void close() {
        running.parallelStream().forEach(node -> node.cluster.close());
        assertThat(breaches).isEmpty();
    }

    final class Node implements Host {
        final MemoryTable.Connection connection = table.new Connection();
        final NodeAddress address;
        final PekkoCluster cluster;
        final Set<String> held = ConcurrentHashMap.newKeySet();
        final List<Release> releases = new CopyOnWriteArrayList<>();
        final Map<String, Runnable> giveUps = new ConcurrentHashMap<>();

        /** The next take of each of these fails. */
        final Set<String> refused = ConcurrentHashMap.newKeySet();

        Node(NodeAddress address, Timing timing) {
            this.address = address;
            cluster = new PekkoCluster(connection, address, 6, timing);
        }

        void join() {
            cluster.join(this);
            cluster.place(UNITS);
            running.add(this);
        }

        void stop() {
            running.remove(this);
            cluster.leave().join();
            cluster.close();
        }

        /** To the others it is like a kill: the node says nothing more, and its row stays. */
        void vanish() {
            running.remove(this);
            connection.isCut = true;
            Actors actors = cluster.current().actors;
            ((RemoteActorRefProvider) ((ExtendedActorSystem) actors.system).provider())
                    .transport()
                    .shutdown();
            soon().until(() -> isFree(address));
            actors.terminate().join();
            cluster.close();
        }

        @Override
        public CompletableFuture<Void> take(String unit, String owner, Runnable giveUp) {
            if (refused.remove(unit) || !table.has(owner)) {
                return CompletableFuture.failedFuture(new IllegalStateException("The claim was refused."));
            }
            String former = owners.put(unit, owner);
            if (former != null && table.has(former)) {
                breaches.add(owner + " took " + unit + " while " + former + " could still claim it");
            }
            // Tests wait for a change of what is held, so that comes last.
            giveUps.put(unit, giveUp);
            if (!held.add(unit)) {
                breaches.add(unit + " was taken twice");
            }
            return completedFuture(null);
        }

        @Override
        public CompletableFuture<Void> release(String unit, Release how) {
            releases.add(how);
            if (!held.remove(unit)) {
                breaches.add(unit + " was released without a take");
            }
            if (!connection.isCut) {
                owners.remove(unit, cluster.self());
            }
            return completedFuture(null);
        }

        @Override
        public CompletableFuture<byte[]> answer(String unit, byte[] request) {
            if (unit != null && !held.contains(unit)) {
                breaches.add(unit + " was asked where it does not live");
            }
            if (request.length == Integer.BYTES) {
                carriedOut.add(ByteBuffer.wrap(request).getInt());
            }
            return request.length == 1
                    ? CompletableFuture.failedFuture(new IllegalArgumentException("One byte is too few."))
                    : completedFuture(request);
        }

        @Override
        public void membersChanged() {}
    }

    private static boolean isFree(NodeAddress address) {
        try {
            return NodeAddress.checked(address.host(), address.port()).equals(address);
        } catch (SetupException inUse) {
            return false;
        }
    }
}
