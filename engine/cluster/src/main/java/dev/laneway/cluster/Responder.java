package dev.laneway.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.core.cluster.Cluster;
import dev.laneway.core.cluster.Host;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSelection;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Address;
import org.apache.pekko.cluster.ClusterEvent;
import org.jspecify.annotations.Nullable;

/** Gives the requests that reach this node to its engine, in their order, and sends the answers back. */
final class Responder extends AbstractActor {
    static final String NAME = "responder";

    private final Host host;
    private final Holdings holdings;
    private final Parts<ActorRef> parts = new Parts<>();

    Responder(Host host, Holdings holdings) {
        this.host = host;
        this.holdings = holdings;
    }

    static ActorSelection on(Address node, ActorSystem system) {
        return system.actorSelection(node + "/user/" + NAME);
    }

    @Override
    public void preStart() {
        org.apache.pekko.cluster.Cluster.get(getContext().getSystem())
                .subscribe(getSelf(), ClusterEvent.initialStateAsEvents(), ClusterEvent.MemberRemoved.class);
    }

    @Override
    public Receive createReceive() {
        return receiveBuilder()
                .match(Frame.class, part -> parts.add(getSender(), part).ifPresent(this::answer))
                .match(Reply.class, reply -> reply.frame.sendTo(reply.caller, getSelf()))
                .match(
                        ClusterEvent.MemberRemoved.class,
                        gone -> parts.forget(caller ->
                                caller.path().address().equals(gone.member().address())))
                .build();
    }

    private void answer(Frame request) {
        ActorRef self = getSelf();
        ActorRef caller = getSender();
        Optional<CompletableFuture<byte[]>> answer = request.unit().isEmpty()
                ? Optional.of(CompletableFuture.completedFuture(request.bytes())
                        .thenCompose(bytes -> host.answer(null, bytes)))
                : holdings.answer(request.unit(), request.tenure(), request.bytes());
        if (answer.isEmpty()) {
            caller.tell(request.reply(Frame.Kind.NOT_HERE, new byte[0]), self);
            return;
        }
        // Through the mailbox, so that the parts of two answers do not mix.
        var unused = answer.get()
                .whenComplete((bytes, failure) -> self.tell(new Reply(caller, reply(request, bytes, failure)), self));
    }

    private static Frame reply(Frame request, byte[] bytes, @Nullable Throwable failure) {
        if (failure == null && bytes.length <= Cluster.MAX_CALL_BYTES) {
            return request.reply(Frame.Kind.ANSWER, bytes);
        }
        String why = failure == null
                ? "An answer of " + bytes.length + " bytes is too large to go from node to node."
                : Failures.causeOf(failure).toString();
        return request.reply(Frame.Kind.FAILURE, why.getBytes(UTF_8));
    }

    private record Reply(ActorRef caller, Frame frame) {}
}
