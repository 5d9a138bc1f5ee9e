package dev.laneway.core.internal.remote;

import dev.laneway.core.cluster.Member;
import dev.laneway.core.cluster.NodeView;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Says what lives on each node, by asking it. */
@Singleton
public final class Nodes {
    private final Peers peers;

    @Inject
    Nodes(Peers peers) {
        this.peers = peers;
        if (peers.isCluster()) {
            peers.serveNode(NodeCalls.class, () -> CompletableFuture.completedFuture(peers.hosted()));
        }
    }

    /** By address. */
    public List<NodeView> list() {
        String self = peers.self();
        Map<String, List<String>> units =
                new HashMap<>(peers.askOthers(NodeCalls.class, NodeCalls::units).join());
        units.put(self, peers.hosted());
        return peers.members().stream()
                .sorted(Comparator.comparing(Member::address))
                .map(member -> {
                    List<String> its = units.getOrDefault(member.id(), List.of());
                    return new NodeView(
                            member,
                            member.id().equals(self),
                            units.containsKey(member.id()),
                            its.stream()
                                    .filter(unit -> unit.startsWith(Units.SHARD))
                                    .map(Units::shardOf)
                                    .sorted()
                                    .toList(),
                            its.stream()
                                    .filter(unit -> unit.startsWith(Units.CHANNEL))
                                    .map(Units::channelOf)
                                    .sorted()
                                    .toList());
                })
                .toList();
    }

    interface NodeCalls {
        CompletableFuture<List<String>> units();
    }
}
