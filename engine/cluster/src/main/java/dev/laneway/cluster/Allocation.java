package dev.laneway.cluster;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.Address;
import org.apache.pekko.cluster.sharding.ShardCoordinator;
import org.apache.pekko.dispatch.Futures;
import scala.collection.immutable.IndexedSeq;
import scala.concurrent.Future;
import scala.jdk.javaapi.CollectionConverters;

/** {@link Placement}, in the terms of Pekko's coordinator. */
final class Allocation extends ShardCoordinator.AbstractShardAllocationStrategy {
    private final Address self;
    private final Supplier<Map<String, Peer>> peers;
    private final BiPredicate<String, String> places;

    /** @param places whether the node with this id places this unit */
    Allocation(Address self, Supplier<Map<String, Peer>> peers, BiPredicate<String, String> places) {
        this.self = self;
        this.peers = peers;
        this.places = places;
    }

    /** A unit that is news to the coordinator goes to the node that asked for it. */
    @Override
    public Future<ActorRef> allocateShard(ActorRef asker, String unit, Map<ActorRef, IndexedSeq<String>> regions) {
        return Futures.successful(placement(regions)
                .bestFor(unit)
                .or(() -> regions.keySet().stream()
                        .filter(region -> addressOf(region).equals(addressOf(asker)))
                        .findAny())
                .orElseGet(() -> regions.keySet().iterator().next()));
    }

    /** A hand-over needs an answer from every node, and one that comes or goes would soon undo it. */
    @Override
    public Future<Set<String>> rebalance(Map<ActorRef, IndexedSeq<String>> regions, Set<String> moving) {
        Map<String, Peer> members = peers.get();
        boolean isSettled = moving.isEmpty()
                && regions.size() == members.size()
                && members.values().stream().allMatch(peer -> peer.isUp() && peer.isReachable());
        return Futures.successful(isSettled ? placement(regions).misplaced() : Set.of());
    }

    private Placement<ActorRef> placement(Map<ActorRef, IndexedSeq<String>> regions) {
        Map<Address, String> ids = new HashMap<>();
        peers.get().values().stream()
                .filter(peer -> peer.isUp() && peer.isReachable())
                .forEach(peer -> ids.put(peer.address(), peer.id()));
        Map<ActorRef, List<String>> homes = new HashMap<>();
        regions.forEach((region, units) -> homes.put(region, CollectionConverters.asJava(units)));
        return new Placement<>(homes, (region, unit) -> places.test(ids.getOrDefault(addressOf(region), ""), unit));
    }

    private Address addressOf(ActorRef actor) {
        Address address = actor.path().address();
        return address.hasLocalScope() ? self : address;
    }
}
