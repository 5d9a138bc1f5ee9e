package dev.laneway.cluster;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.ClusterEvent;
import org.apache.pekko.cluster.Member;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns Pekko's events into the list of members, and tells the operator of each change. */
final class MemberWatcher extends AbstractActor {
    private static final Logger LOG = LoggerFactory.getLogger(PekkoCluster.class);

    private final String self;
    private final Consumer<Map<String, Peer>> onChange;
    private final Runnable onDowned;
    private final Map<String, Peer> peers = new TreeMap<>();

    MemberWatcher(String self, Consumer<Map<String, Peer>> onChange, Runnable onDowned) {
        this.self = self;
        this.onChange = onChange;
        this.onDowned = onDowned;
    }

    @Override
    public void preStart() {
        Cluster.get(getContext().getSystem())
                .subscribe(
                        getSelf(),
                        ClusterEvent.initialStateAsEvents(),
                        ClusterEvent.MemberEvent.class,
                        ClusterEvent.ReachabilityEvent.class);
    }

    @Override
    public Receive createReceive() {
        return receiveBuilder()
                .match(ClusterEvent.MemberDowned.class, event -> remove(event.member()))
                .match(ClusterEvent.MemberRemoved.class, event -> remove(event.member()))
                .match(ClusterEvent.MemberEvent.class, event -> update(event.member()))
                .match(ClusterEvent.UnreachableMember.class, event -> reach(event.member(), false))
                .match(ClusterEvent.ReachableMember.class, event -> reach(event.member(), true))
                .build();
    }

    private void update(Member member) {
        Peer before = known(member);
        Peer now = Peer.of(member, before == null || before.isReachable());
        if (now.isUp() && before != null && hasJoined() && !now.id().equals(self)) {
            LOG.info("The node {} has joined.", now.hostAndPort());
        }
        peers.put(now.id(), now);
        publish();
    }

    private void reach(Member member, boolean isReachable) {
        Peer before = known(member);
        if (before == null || before.isReachable() == isReachable) {
            return;
        }
        if (isReachable) {
            LOG.info("The node {} answers again.", before.hostAndPort());
        } else if (!before.isExiting()) {
            LOG.warn("The node {} does not answer.", before.hostAndPort());
        }
        peers.put(before.id(), new Peer(before.id(), before.address(), before.uid(), before.status(), isReachable));
        publish();
    }

    private void remove(Member member) {
        Peer gone = peers.remove(Peer.of(member, false).id());
        if (gone == null) {
            return;
        }
        if (gone.id().equals(self)) {
            onDowned.run();
            getContext().stop(getSelf());
        } else if (gone.isUp() && hasJoined()) {
            LOG.warn("The node {} is out of the cluster, and the others take over its work.", gone.hostAndPort());
        } else if (hasJoined()) {
            LOG.info("The node {} has left.", gone.hostAndPort());
        }
        publish();
    }

    private boolean hasJoined() {
        Peer own = peers.get(self);
        return own != null && own.isUp();
    }

    private @Nullable Peer known(Member member) {
        return peers.get(Peer.of(member, true).id());
    }

    private void publish() {
        onChange.accept(Collections.unmodifiableMap(new TreeMap<>(peers)));
    }
}
