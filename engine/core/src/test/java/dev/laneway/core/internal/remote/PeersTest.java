package dev.laneway.core.internal.remote;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.cluster.Cluster;
import dev.laneway.core.cluster.InProcessCluster;
import dev.laneway.core.cluster.InProcessCluster.Fate;
import dev.laneway.core.cluster.NodeView;
import dev.laneway.core.cluster.Release;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.VirtualTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PeersTest {
    private static final String UNIT = Units.ofShard(0);
    private static final Duration CALL_LIMIT = Duration.ofMillis(InProcessCluster.CALL_LIMIT_MS);

    private final VirtualTime time = new VirtualTime();
    private final Store store = new MemoryStore();
    private final InProcessCluster cluster = new InProcessCluster(time, store, 1);
    private final Node a = new Node("a");
    private final Node b = new Node("b");

    interface Where {
        CompletableFuture<String> name();
    }

    @Test
    void aCallFollowsItsUnit() {
        assertThat(settled(b.peers.at(UNIT, Where.class).name())).isCompletedWithValue("a");

        cluster.move(UNIT, "b");

        assertThat(settled(a.peers.at(UNIT, Where.class).name())).isCompletedWithValue("b");
        assertThat(a.nodes.list()).extracting(NodeView::shards).containsExactly(List.of(), List.of(0));
    }

    @Test
    void aCallWithoutAnAnswerHasAnUnknownFate() {
        cluster.fates(() -> Fate.ANSWER_LOST);

        CompletableFuture<String> answer = b.peers.at(UNIT, Where.class).name();
        time.advance(CALL_LIMIT);

        assertThat(answer.exceptionNow())
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.kind()).isEqualTo(StoreException.Kind.UNKNOWN));
    }

    @Test
    void eventsArriveOnceAndInOrderThoughCallsAreLost() {
        Random random = new Random(1);
        cluster.fates(() -> List.of(Fate.values()).get(random.nextInt(3)));
        List<EngineEvent> published = LongStream.range(0, 50)
                .<EngineEvent>mapToObj(EngineEvent.TaskChanged::new)
                .toList();

        for (EngineEvent event : published) {
            a.events.publish(event);
            time.advance(CALL_LIMIT);
        }
        cluster.fates(() -> Fate.DELIVERED);
        time.advance(CALL_LIMIT.multipliedBy(2));

        assertThat(b.heard).isEqualTo(published);
        assertThat(b.heardHere).isEmpty();
    }

    @Test
    void aNodeIsToldOfTheEventsThatWereTooManyToKeepForIt() {
        cluster.fates(() -> Fate.REQUEST_LOST);
        for (int i = 0; i < 20; i++) {
            a.events.publish(new EngineEvent.SessionIdle("x".repeat(1 << 20)));
        }
        a.events.publish(new EngineEvent.TaskChanged(1));
        time.settle();
        cluster.fates(() -> Fate.DELIVERED);
        time.advance(CALL_LIMIT.multipliedBy(2));

        assertThat(b.heard.getFirst()).isEqualTo(new EngineEvent.Missed());
        assertThat(b.heard.size()).isEqualTo(17);
        assertThat(b.heard.getLast()).isEqualTo(new EngineEvent.TaskChanged(1));
    }

    @Test
    void eventsThatAHandOverCouldNotWaitForAreMissedAndNeverLate() {
        cluster.fates(() -> Fate.REQUEST_LOST);
        a.events.publish(new EngineEvent.TaskChanged(1));
        cluster.move(UNIT, "b");
        cluster.fates(() -> Fate.DELIVERED);
        time.advance(CALL_LIMIT.dividedBy(2));
        assertThat(cluster.homeOf(UNIT)).contains("b");

        b.events.publish(new EngineEvent.TaskChanged(2));
        time.advance(CALL_LIMIT);

        assertThat(b.heard).containsExactly(new EngineEvent.TaskChanged(2), new EngineEvent.Missed());
    }

    @Test
    void bothSidesOfAPartitionAreToldThatTheyMissedEvents() {
        cluster.cutOff("a");
        b.events.publish(new EngineEvent.TaskChanged(1));
        assertThat(b.heard).contains(new EngineEvent.Missed());
        assertThat(a.heard).isEmpty();

        cluster.rejoin("a");
        b.events.publish(new EngineEvent.TaskChanged(2));
        time.advance(Duration.ofSeconds(1));

        assertThat(a.heard).startsWith(new EngineEvent.Missed()).endsWith(new EngineEvent.TaskChanged(2));
    }

    @Test
    void aNodeThatStopsCleanlyCostsNoEvent() {
        a.events.publish(new EngineEvent.TaskChanged(1));

        assertThat(settled(a.exchange.end())).isCompleted();
        a.member.close();
        time.settle();

        assertThat(b.heard).containsExactly(new EngineEvent.TaskChanged(1));
    }

    private <T> CompletableFuture<T> settled(CompletableFuture<T> result) {
        time.settle();
        return result;
    }

    private final class Node implements UnitHost {
        final Cluster member;
        final Peers peers;
        final Nodes nodes;
        final EventStream events = new EventStream(time);
        final EventExchange exchange;
        final List<EngineEvent> heard = new CopyOnWriteArrayList<>();
        final List<EngineEvent> heardHere = new CopyOnWriteArrayList<>();

        Node(String name) {
            member = cluster.node(name).apply(store);
            peers = new Peers(Optional.of(member), store, time, time);
            nodes = new Nodes(peers, () -> new Profile("1", Map.of(), Map.of(), Set.of()), time);
            exchange = new EventExchange(peers, events, time, time);
            events.observe(heard::add);
            events.observeHere(heardHere::add);
            exchange.start();
            peers.host(Units.SHARD, this);
            peers.serve(Where.class, unit -> () -> completedFuture(name));
            peers.place(Units.SHARD, Set.of(UNIT));
            peers.join();
            time.advance(Duration.ofSeconds(1));
        }

        @Override
        public CompletableFuture<Void> take(String unit, String owner, Runnable giveUp) {
            return completedFuture(null);
        }

        @Override
        public CompletableFuture<Void> release(String unit, Release how) {
            return completedFuture(null);
        }
    }
}
