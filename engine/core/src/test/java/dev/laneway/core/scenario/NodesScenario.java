package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.cluster.InProcessCluster;
import dev.laneway.core.internal.remote.Units;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.time.VirtualTime;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;

/** Two nodes, {@code a} and {@code b}, with an agent each and by default one shard. The shards begin on {@code a}. */
abstract class NodesScenario {
    static final String SHARD = Units.ofShard(0);

    final VirtualTime time = new VirtualTime();
    final FaultyStore store = new FaultyStore(Suppliers.ofInstance(new MemoryStore()));
    InProcessCluster cluster = new InProcessCluster(time, store.open(), 1);
    final HeldAgent onA = new HeldAgent(time);
    final HeldAgent onB = new HeldAgent(time);
    Laneway a;
    Laneway b;

    void start() {
        start("{ messages: { queue: { mode: 'followup', debounceMs: 0 } } }");
    }

    void start(String config) {
        start(config, builder -> {});
    }

    void start(String config, Consumer<LanewayBuilder> options) {
        a = node("a", config, builder -> options.accept(builder.runtime(onA.runtime())));
        b = node("b", config, builder -> options.accept(builder.runtime(onB.runtime())));
    }

    Laneway node(String name, String config, Consumer<LanewayBuilder> options) {
        LanewayBuilder builder = Laneway.builder()
                .config(config)
                .virtualTime(time)
                .store(cluster::store)
                .cluster(cluster.node(name));
        options.accept(builder);
        Laneway started = builder.start();
        time.settle();
        return started;
    }

    @AfterEach
    void stopNodes() {
        store.mend();
        cluster.fates(() -> InProcessCluster.Fate.DELIVERED);
        onA.releaseAll();
        onB.releaseAll();
        stop(b);
        stop(a);
    }

    void stop(Laneway node) {
        Thread stopping = time.startVirtual("Stopping", () -> node.close(Duration.ZERO));
        for (time.settle(); stopping.isAlive(); ) {
            pass(1);
        }
    }

    /** Hands the shard over, and lets the grace of its runs pass. */
    void moveTo(String node) {
        cluster.move(SHARD, node);
        pass(1);
        assertThat(cluster.homeOf(SHARD)).contains(node);
    }

    void pass(long seconds) {
        time.advance(Duration.ofSeconds(seconds));
    }

    /** The next calls to any unit or node have these fates, and the rest are delivered. */
    void nextCalls(InProcessCluster.Fate... fates) {
        time.settle();
        Queue<InProcessCluster.Fate> left = new ConcurrentLinkedQueue<>(List.of(fates));
        cluster.fates(() -> Objects.requireNonNullElse(left.poll(), InProcessCluster.Fate.DELIVERED));
    }

    /** A message to the session {@code s}, whose id is its text. */
    static Submission message(String text) {
        return Submission.to("s", text).id(text).build();
    }

    @CanIgnoreReturnValue
    CompletableFuture<Admitted> submit(Laneway node, Submission submission) {
        CompletableFuture<Admitted> answer = node.submit(submission);
        time.settle();
        return answer;
    }

    /** Returns the message's number. */
    long send(Laneway node, String text) {
        return ((Admitted.Stored) submit(node, message(text)).resultNow())
                .status()
                .entry()
                .number();
    }

    List<String> history() {
        time.settle();
        return a.history("s", 100).stream().map(HistoryItem::text).toList();
    }

    static List<String> live(HeldAgent agent) {
        return agent.live().stream().map(HeldRun::toString).toList();
    }
}
