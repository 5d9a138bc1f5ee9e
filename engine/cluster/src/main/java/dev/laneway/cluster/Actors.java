package dev.laneway.cluster;

import dev.laneway.core.cluster.Host;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.BootstrapSetup;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.setup.ActorSystemSetup;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.sharding.ClusterSharding;
import org.apache.pekko.cluster.sharding.ClusterShardingSettings;
import org.apache.pekko.cluster.sharding.ShardRegion;
import org.apache.pekko.pattern.Patterns;
import org.apache.pekko.remote.UniqueAddress;
import org.apache.pekko.remote.artery.QuarantinedEvent;
import org.apache.pekko.remote.artery.tcp.SSLEngineProviderSetup;

/** One actor system, with this module's actors in it. */
final class Actors {
    private static final String UNITS = "units";

    /** What the actors need from the node. No method blocks. */
    interface Owner {
        /** Completes once the former members can claim nothing more. */
        CompletableFuture<Void> clearance();

        /** Whether this node's side of a partition is the one that survives. */
        CompletableFuture<Boolean> winLease();

        void membersChanged();

        void downed();
    }

    final ActorSystem system;

    private final ActorRef region;
    private final ActorRef caller;
    private final Set<Caller.Call> openCalls = ConcurrentHashMap.newKeySet();
    private volatile Map<String, Peer> members = Map.of();
    private volatile boolean takesCalls = true;

    Actors(String id, NodeParts node, NodeTls tls, Owner owner) {
        system = ActorSystem.create(
                NodeAddress.SYSTEM,
                ActorSystemSetup.create(
                        BootstrapSetup.create(PekkoSettings.of(id, node.address(), node.timing()))
                                .withClassloader(Actors.class.getClassLoader()),
                        SSLEngineProviderSetup.create(it -> tls),
                        new DatabaseLease.Source(owner::winLease)));
        Holdings holdings = node.holdings();
        Roster roster = node.roster();
        Host host = node.host();
        Supplier<Map<String, Peer>> peers = this::members;
        system.actorOf(Props.create(
                        MemberWatcher.class,
                        () -> new MemberWatcher(
                                id,
                                now -> {
                                    members = now;
                                    owner.membersChanged();
                                },
                                owner::downed))
                .withDispatcher("pekko.actor.internal-dispatcher"));
        ActorRef responder =
                system.actorOf(Props.create(Responder.class, () -> new Responder(host, holdings)), Responder.NAME);
        ClusterSharding sharding = ClusterSharding.get(system);
        region = sharding.start(
                UNITS,
                Props.create(UnitActor.class, () -> new UnitActor(id, holdings, owner::clearance, responder)),
                ClusterShardingSettings.create(system),
                UnitActor.ROUTING,
                new Allocation(
                        node.address().inPekko(),
                        peers,
                        (peer, unit) -> peer.equals(id) ? holdings.placed().contains(unit) : roster.places(peer, unit)),
                UnitActor.Order.HAND_OVER);
        // The region stops when the node hands its units over, and calls go on after that.
        ActorRef proxy = sharding.startProxy(UNITS, Optional.empty(), UnitActor.ROUTING);
        caller = system.actorOf(Props.create(
                Caller.class,
                () -> new Caller(
                        proxy,
                        peers,
                        holdings::placed,
                        roster::anyPlaces,
                        node.timing().call())));
    }

    /** By id. */
    Map<String, Peer> members() {
        return members;
    }

    CompletableFuture<byte[]> ask(Caller.Call call) {
        openCalls.add(call);
        var unused = call.answer.whenComplete((answer, failure) -> openCalls.remove(call));
        if (takesCalls) {
            caller.tell(call, ActorRef.noSender());
        } else {
            call.answer.completeExceptionally(Failures.notSent(Failures.NO_MEMBER));
        }
        return call.answer;
    }

    void endCalls() {
        takesCalls = false;
        openCalls.forEach(call -> call.answer.completeExceptionally(Failures.unanswered(Failures.NO_MEMBER)));
    }

    void locateAll() {
        caller.tell(Caller.Order.LOCATE_ALL, ActorRef.noSender());
    }

    /**
     * For a member whose row has gone, so that it can do no more harm. Pekko keeps a downed member's units for it until it
     * is unreachable too, which the event declares at once, in place of the failure detector some seconds later.
     */
    void down(Peer member) {
        Cluster.get(system).down(member.address());
        system.getEventStream().publish(new QuarantinedEvent(new UniqueAddress(member.address(), member.uid())));
    }

    /** Has the coordinator give this node's units to the others. It never fails. */
    CompletableFuture<Void> handOver(Duration limit) {
        return Patterns.gracefulStop(region, limit, ShardRegion.gracefulShutdownInstance())
                .toCompletableFuture()
                .handle((stopped, late) -> {
                    locateAll();
                    return null;
                });
    }

    /** Leaves the cluster in good order, which needs an answer from every member. */
    CompletableFuture<?> exit() {
        return CoordinatedShutdown.get(system)
                .runAll(CoordinatedShutdown.clusterLeavingReason())
                .toCompletableFuture();
    }

    CompletableFuture<?> terminate() {
        return Termination.of(system);
    }

    CompletableFuture<?> terminated() {
        return system.getWhenTerminated().toCompletableFuture();
    }
}
