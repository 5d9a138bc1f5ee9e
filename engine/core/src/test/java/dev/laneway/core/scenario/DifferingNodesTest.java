package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.cluster.InProcessCluster;
import dev.laneway.core.cluster.NodeView;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.lane.LaneView;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What each node has by itself: its configuration, its clients and its work. */
class DifferingNodesTest extends NodesScenario {
    private static final String WITH_HELPER = "{ agents: { entries: { helper: { runtime: 'app' } } } }";

    @Test
    void eachNodeSaysHowTheOtherDiffers() {
        a = node("a", "{}", builder -> builder.runtime(onA.runtime()));
        b = node("b", WITH_HELPER, builder -> builder.runtime(onB.runtime()));

        assertThat(a.nodes())
                .extracting(NodeView::differences)
                .containsExactly(List.of(), List.of("It has the agent helper, which this node lacks."));
        assertThat(b.nodes())
                .extracting(NodeView::differences)
                .containsExactly(List.of("It lacks the agent helper."), List.of());
    }

    @Test
    void aMessageWaitsOnANodeThatHasYetToGetItsAgent() {
        askAnAgentThatOnlyTheOtherNodeHas();

        a.reloads().apply(ConfigFile.parse(WITH_HELPER, "laneway.json5"));
        pass(10);
        assertThat(live(onA)).hasSize(1);
    }

    @Test
    void aMessageFailsOnceNoNodeHasItsAgent() {
        askAnAgentThatOnlyTheOtherNodeHas();
        cluster.fates(() -> InProcessCluster.Fate.REQUEST_LOST);
        pass(60);
        cluster.fates(() -> InProcessCluster.Fate.DELIVERED);
        assertThat(a.busySessions("", 10)).hasSize(1);

        b.reloads().apply(ConfigFile.parse("{}", "laneway.json5"));
        pass(60);
        assertThat(a.busySessions("", 10)).isEmpty();
        assertThat(onA.runs()).isEmpty();
    }

    private void askAnAgentThatOnlyTheOtherNodeHas() {
        a = node("a", "{}", builder -> builder.runtime(onA.runtime()));
        b = node("b", WITH_HELPER, builder -> builder.runtime(onB.runtime()));
        assertThat(submit(b, Submission.to("agent:helper:main", "hello").build()))
                .isDone();
        pass(10);
        assertThat(onA.runs()).isEmpty();
        assertThat(a.busySessions("", 10)).hasSize(1);
    }

    @Test
    void aClientKeepsItsWorkUntilNoNodeLetsItIn() {
        start();
        a.letInOnly("web", Set.of("ann", "bob"));
        assertThat(submit(
                        a,
                        Submission.to("s", "hello")
                                .route(Route.of("web", "s"))
                                .sender(Sender.of("ann"))
                                .build()))
                .isDone();
        assertThat(live(onA)).hasSize(1);

        letInOnlyBob(b);
        assertThat(live(onA)).hasSize(1);

        letInOnlyBob(a);
        assertThat(live(onA)).isEmpty();
    }

    private void letInOnlyBob(Laneway node) {
        node.letInOnly("web", Set.of("bob"));
        time.settle();
    }

    @Test
    void aNodeCountsItsOwnWork() {
        start();
        send(b, "one");

        assertThat(a.activityHere().load().liveRuns()).isOne();
        assertThat(b.activityHere().load().liveRuns()).isZero();
        assertThat(b.activityHere().lanes()).extracting(LaneView::active).containsOnly(0);
        assertThat(b.load().liveRuns()).isOne();
    }

    @Test
    void aNodeThatHasNotJoinedIsInTrouble() {
        start();
        try (Laneway opened = Laneway.builder()
                .virtualTime(time)
                .runtime(onB.runtime())
                .store(cluster::store)
                .cluster(cluster.node("c"))
                .open()) {
            assertThat(opened.storeTrouble()).get().asString().contains("outside its cluster");
        }
        assertThat(a.storeTrouble()).isEmpty();
    }
}
