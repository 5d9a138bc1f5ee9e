package dev.laneway.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.pekko.actor.AbstractActorWithTimers;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSelection;
import org.jspecify.annotations.Nullable;

/**
 * Makes this node's calls, and keeps every unit alive by asking where it is.
 *
 * <p>Cluster Sharding drops what reaches a unit during a hand-over, and does not say so. It therefore carries only the
 * question of where a unit is, which can be repeated. A request goes straight to the node that has answered, and names the
 * unit's tenure there. Once that has ended the node turns down this request and all later ones, so they can go to the next
 * home in their order, and none is carried out twice.
 */
final class Caller extends AbstractActorWithTimers {
    private static final Duration TICK = Duration.ofMillis(200);
    private static final int TICKS_BETWEEN_ROUNDS = 3;

    /** A node learns from the database what the others place, so a new unit may be unknown for this long. */
    private static final Duration NEWS_DELAY = Duration.ofSeconds(3);

    /** A large request or answer holds up the calls behind it, so each of its parts gives them this much more time. */
    private static final Duration TIME_FOR_A_PART = Duration.ofMillis(100);

    private static final Duration MOST_ALLOWED = Duration.ofSeconds(50);

    private enum Clock {
        TICK
    }

    /** Has the units that this node places located at once. */
    enum Order {
        LOCATE_ALL
    }

    private final ActorRef sharding;
    private final Supplier<Map<String, Peer>> peers;
    private final Supplier<Set<String>> placedHere;
    private final Predicate<String> isPlacedElsewhere;
    private final Duration limit;
    private final Parts<ActorRef> parts = new Parts<>();
    private final Map<String, Route> routes = new HashMap<>();
    private final Map<Long, Sent> sent = new LinkedHashMap<>();
    private Duration allowance = Duration.ZERO;
    private long calls;
    private long ticks;

    Caller(
            ActorRef sharding,
            Supplier<Map<String, Peer>> peers,
            Supplier<Set<String>> placedHere,
            Predicate<String> isPlacedElsewhere,
            Duration limit) {
        this.sharding = sharding;
        this.peers = peers;
        this.placedHere = placedHere;
        this.isPlacedElsewhere = isPlacedElsewhere;
        this.limit = limit;
    }

    @Override
    public void preStart() {
        getTimers().startTimerWithFixedDelay(Clock.TICK, Clock.TICK, TICK);
    }

    @Override
    public Receive createReceive() {
        return receiveBuilder()
                .match(Frame.class, this::receivePart)
                .match(Call.class, call -> call.isToNode, this::askNode)
                .match(Call.class, this::askUnit)
                .match(Signal.Located.class, this::located)
                .matchEquals(Clock.TICK, tick -> tick())
                .matchEquals(Order.LOCATE_ALL, order -> placedHere.get().forEach(this::locate))
                .build();
    }

    private void receivePart(Frame part) {
        if (part.offset() == 0) {
            allowFor(part.size());
        }
        parts.add(getSender(), part).ifPresent(this::settle);
    }

    private void allowFor(int bytes) {
        allowance = allowance.plus(TIME_FOR_A_PART.multipliedBy(bytes / Frame.PART_BYTES));
    }

    private void askNode(Call call) {
        Peer peer = peers.get().get(call.target);
        if (peer == null || !peer.takesCalls()) {
            call.answer.completeExceptionally(Failures.notSent("The node " + call.target + " is out of reach."));
            return;
        }
        allowFor(call.request.length);
        sent.put(++calls, new Sent(call, peer.id()));
        ActorSelection responder = Responder.on(peer.address(), getContext().getSystem());
        Frame.request(calls, "", 0, call.request).inParts(part -> responder.tell(part, getSelf()));
    }

    private void askUnit(Call call) {
        Route route = routeTo(call.target);
        if (route.home == null && route.waiting.isEmpty()) {
            locate(call.target);
        }
        route.waiting.add(call);
        send(route);
    }

    private void locate(String unit) {
        sharding.tell(new Signal.Locate(unit), getSelf());
    }

    private Route routeTo(String unit) {
        return routes.computeIfAbsent(unit, first -> new Route());
    }

    private void located(Signal.Located located) {
        Route route = routeTo(located.unit());
        // What is under way to the former home may yet be turned down, and nothing may overtake it.
        if (route.home == null
                || (!route.home.at.equals(located)
                        && sent.values().stream().noneMatch(it -> it.isTo(located.unit())))) {
            route.home = new Home(located, getSender());
            send(route);
        }
    }

    private void send(Route route) {
        Home home = route.home;
        Peer peer = home == null ? null : peers.get().get(home.at.node());
        if (home == null || peer == null || !peer.takesCalls()) {
            return;
        }
        for (Call call = route.waiting.poll(); call != null; call = route.waiting.poll()) {
            allowFor(call.request.length);
            sent.put(++calls, new Sent(call, peer.id()));
            Frame.request(calls, call.target, home.at.tenure(), call.request).sendTo(home.responder, getSelf());
        }
    }

    private void settle(Frame reply) {
        Sent open = sent.get(reply.call());
        if (open == null) {
            return;
        }
        switch (reply.kind()) {
            case ANSWER -> open.call.answer.complete(reply.bytes());
            case FAILURE -> open.fail(new String(reply.bytes(), UTF_8));
            case NOT_HERE -> takeBack(open.call.target, reply.call());
            case REQUEST -> throw new IllegalArgumentException("A request came to the caller");
        }
        sent.remove(reply.call());
    }

    /** Each gets a new number when it goes again, so the refusals that are still to come mean nothing. */
    private void takeBack(String unit, long first) {
        Route route = routeTo(unit);
        for (long number : List.copyOf(sent.keySet()).reversed()) {
            Sent open = sent.get(number);
            if (number >= first && open != null && open.isTo(unit)) {
                sent.remove(number);
                route.waiting.addFirst(open.call);
            }
        }
        route.home = null;
        locate(unit);
    }

    private void tick() {
        Map<String, Peer> members = peers.get();
        Set<String> placed = placedHere.get();
        sent.values().removeIf(open -> isGivenUp(open, members.get(open.node)));
        if (sent.isEmpty()) {
            parts.forget(sender -> true);
        }
        if (sent.values().stream().noneMatch(open -> open.call.request.length > Frame.PART_BYTES) && parts.isEmpty()) {
            allowance = allowance.dividedBy(2);
        }
        routes.forEach((unit, route) -> {
            if (route.home != null && !members.containsKey(route.home.at.node())) {
                route.home = null;
            }
            if (!route.waiting.isEmpty()) {
                boolean isPlaced = placed.contains(unit) || isPlacedElsewhere.test(unit);
                route.waiting.removeIf(call -> isGivenUp(call, isPlaced));
                locate(unit);
                send(route);
            }
        });
        if (ticks++ % TICKS_BETWEEN_ROUNDS == 0) {
            placed.forEach(this::locate);
        }
    }

    private boolean isGivenUp(Sent open, @Nullable Peer peer) {
        if (peer == null || (open.call.isToNode && !peer.isReachable())) {
            open.fail("The node " + open.node + " went away before it answered.");
        } else if (open.call.isOlderThan(limit.plus(Comparators.min(allowance, MOST_ALLOWED)))) {
            open.fail("The node " + open.node + " did not answer in time.");
        }
        return open.call.answer.isDone();
    }

    private boolean isGivenUp(Call call, boolean isPlaced) {
        if (call.isOlderThan(isPlaced ? limit : NEWS_DELAY)) {
            call.answer.completeExceptionally(Failures.notSent("No node is serving " + call.target + "."));
        }
        return call.answer.isDone();
    }

    /** A request that the engine has made. */
    static final class Call {
        final CompletableFuture<byte[]> answer = new CompletableFuture<>();
        private final long madeAt = System.nanoTime();
        private final String target;
        private final boolean isToNode;
        private final byte[] request;

        Call(String target, boolean isToNode, byte[] request) {
            this.target = target;
            this.isToNode = isToNode;
            this.request = request;
        }

        private boolean isOlderThan(Duration age) {
            return System.nanoTime() - madeAt > age.toNanos();
        }
    }

    private record Sent(Call call, String node) {
        boolean isTo(String unit) {
            return !call.isToNode && call.target.equals(unit);
        }

        void fail(String message) {
            call.answer.completeExceptionally(Failures.unanswered(message));
        }
    }

    private record Home(Signal.Located at, ActorRef responder) {}

    private static final class Route {
        final Deque<Call> waiting = new ArrayDeque<>();

        @Nullable
        Home home;
    }
}
