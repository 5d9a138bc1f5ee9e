package dev.laneway.core.internal.remote;

import dev.laneway.core.cluster.Member;
import dev.laneway.core.cluster.NodeView;
import dev.laneway.core.internal.time.SerialExecutor;
import dev.laneway.core.time.Threads;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says what lives on each node and how it differs from this one, by asking it. */
@Singleton
public final class Nodes {
    private static final Logger LOG = LoggerFactory.getLogger(Nodes.class);

    private final Peers peers;
    private final Provider<Profile> profile;
    private final SerialExecutor comparisons;

    /** By node. Only the comparisons use it. */
    private final Map<String, List<String>> logged = new HashMap<>();

    @Inject
    Nodes(Peers peers, Provider<Profile> profile, Threads threads) {
        this.peers = peers;
        this.profile = profile;
        comparisons = new SerialExecutor(threads, "The comparison of the nodes");
        if (peers.isCluster()) {
            peers.serveNode(NodeCalls.class, () -> CompletableFuture.completedFuture(here()));
            peers.onMembersChanged(this::compare);
        }
    }

    /** By address. */
    public List<NodeView> list() {
        return peers.isCluster()
                ? views(peers.askOthers(NodeCalls.class, NodeCalls::describe).join())
                : List.of();
    }

    /** Logs how the other nodes differ from this one, where that is news. It does not block. */
    public void compare() {
        if (peers.isCluster()) {
            var unused = peers.askOthers(NodeCalls.class, NodeCalls::describe)
                    .thenAcceptAsync(answers -> log(views(answers)), comparisons);
        }
    }

    private void log(List<NodeView> nodes) {
        logged.keySet().retainAll(nodes.stream().map(node -> node.member().id()).toList());
        for (NodeView node : nodes) {
            boolean isNews = node.hasAnswered()
                    && !node.differences().equals(logged.put(node.member().id(), node.differences()));
            if (isNews && !node.differences().isEmpty()) {
                LOG.warn(
                        "The node {} differs from this one. {} Any node may get any session, so give all the same plugins"
                                + " and configuration.",
                        node.member().address(),
                        String.join(" ", node.differences()));
            }
        }
    }

    private Description here() {
        return new Description(peers.hosted(), profile.get());
    }

    private List<NodeView> views(Map<String, Description> others) {
        String self = peers.self();
        Description own = here();
        return peers.members().stream()
                .sorted(Comparator.comparing(Member::address))
                .map(member -> {
                    boolean isSelf = member.id().equals(self);
                    Description its = isSelf ? own : others.get(member.id());
                    return its == null
                            ? new NodeView(member, false, false, "", List.of(), List.of(), List.of())
                            : new NodeView(
                                    member,
                                    isSelf,
                                    true,
                                    its.profile.version(),
                                    its.unitsOf(Units.SHARD)
                                            .map(Units::shardOf)
                                            .sorted()
                                            .toList(),
                                    its.unitsOf(Units.CHANNEL)
                                            .map(Units::channelOf)
                                            .sorted()
                                            .toList(),
                                    own.profile.differencesOf(its.profile));
                })
                .toList();
    }

    record Description(List<String> units, Profile profile) {
        Stream<String> unitsOf(String prefix) {
            return units.stream().filter(unit -> unit.startsWith(prefix));
        }
    }

    interface NodeCalls {
        CompletableFuture<Description> describe();
    }
}
