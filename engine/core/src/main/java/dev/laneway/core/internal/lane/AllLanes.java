package dev.laneway.core.internal.lane;

import com.google.common.math.IntMath;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.lane.LaneView;
import dev.laneway.core.lane.Lanes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The lanes as a program sees them. Its work and its limits are this node's, and the view adds up those of all nodes. */
@Singleton
public final class AllLanes implements Lanes {
    private final EmbedderLanes here;
    private final Peers peers;

    @Inject
    AllLanes(EmbedderLanes here, Peers peers) {
        this.here = here;
        this.peers = peers;
        peers.serveNode(LaneCalls.class, () -> CompletableFuture.completedFuture(here.view()));
    }

    @Override
    public <T> CompletableFuture<T> submit(List<String> path, Callable<T> work) {
        return here.submit(path, work);
    }

    @Override
    public <T> T call(String lane, Callable<T> work) throws Exception {
        return here.call(lane, work);
    }

    @Override
    public void setLimit(String lane, int limit) {
        here.setLimit(lane, limit);
    }

    @Override
    public List<LaneView> view() {
        Map<String, List<LaneView>> others =
                peers.askOthers(LaneCalls.class, LaneCalls::view).join();
        Map<String, LaneView> byName = new LinkedHashMap<>();
        Stream.concat(here.view().stream(), others.values().stream().flatMap(List::stream))
                .forEach(lane -> byName.merge(lane.name(), lane, AllLanes::sum));
        return List.copyOf(byName.values());
    }

    public List<LaneView> viewHere() {
        return here.view();
    }

    private static LaneView sum(LaneView one, LaneView other) {
        return new LaneView(
                one.name(),
                IntMath.saturatedAdd(one.limit(), other.limit()),
                one.active() + other.active(),
                one.waiting() + other.waiting(),
                oldest(one.holders(), other.holders()),
                oldest(one.waiters(), other.waiters()));
    }

    private static List<LaneView.Claim> oldest(List<LaneView.Claim> some, List<LaneView.Claim> more) {
        return Stream.concat(some.stream(), more.stream())
                .sorted(Comparator.comparingLong(LaneView.Claim::ageMs).reversed())
                .limit(LaneView.MAX_LISTED)
                .toList();
    }

    /** What a node is asked. */
    interface LaneCalls {
        CompletableFuture<List<LaneView>> view();
    }
}
