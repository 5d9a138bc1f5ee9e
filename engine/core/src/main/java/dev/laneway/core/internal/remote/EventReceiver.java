package dev.laneway.core.internal.remote;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.event.EventStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes the other nodes' events here, each once and in its node's order, and says when some are missing. */
final class EventReceiver {
    private static final Logger LOG = LoggerFactory.getLogger(EventReceiver.class);

    /** In place of a number, for a node that has said that it has no more events. */
    private static final long ENDED = Long.MAX_VALUE;

    private final EventStream events;
    private final Wire wire;
    private final Map<String, Long> nextByNode = new HashMap<>();

    EventReceiver(EventStream events, Wire wire) {
        this.events = events;
        this.wire = wire;
    }

    /** @throws IllegalStateException if the node is no member. It may be a new one, or one that has woken from a pause. */
    synchronized void hear(String from, long first, List<byte[]> batch, boolean isLast) {
        Long next = nextByNode.get(from);
        if (next == null) {
            throw new IllegalStateException("The node " + from + " is not known here.");
        }
        if (first > next) {
            events.publishFromElsewhere(new EngineEvent.Missed());
        }
        batch.stream().skip(Math.max(0, next - first)).forEach(this::publish);
        nextByNode.put(from, isLast ? ENDED : Math.max(next, first + batch.size()));
    }

    /** A node that goes without a last word may have stored more than it told. */
    synchronized void follow(Set<String> nodes) {
        boolean isCut = nextByNode.entrySet().stream()
                .anyMatch(node -> !nodes.contains(node.getKey()) && node.getValue() != ENDED);
        nextByNode.keySet().retainAll(nodes);
        nodes.forEach(node -> nextByNode.putIfAbsent(node, 0L));
        if (isCut) {
            events.publishFromElsewhere(new EngineEvent.Missed());
        }
    }

    private void publish(byte[] written) {
        EngineEvent event;
        try {
            event = wire.read(EngineEvent.class, written);
        } catch (RuntimeException e) {
            LOG.debug("Passed over an event that only a newer node knows", e);
            return;
        }
        events.publishFromElsewhere(event);
    }
}
