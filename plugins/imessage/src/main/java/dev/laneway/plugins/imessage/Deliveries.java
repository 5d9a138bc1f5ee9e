package dev.laneway.plugins.imessage;

import dev.laneway.jsonrpc.JsonRpcChild;
import dev.laneway.jsonrpc.JsonRpcException;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Follows what was sent, since Messages takes a send at once and may give it up later. */
final class Deliveries {
    /** With pauses that double from half a second, these span over half an hour. */
    private static final int CHECKS = 12;

    private final JsonRpcChild child;
    private final ChannelContext context;
    private final Backoff pauses;
    private final Map<String, Watch> byGuid = new ConcurrentHashMap<>();

    Deliveries(JsonRpcChild child, ChannelContext context, Duration firstPause) {
        this.child = child;
        this.context = context;
        pauses = new Backoff(firstPause, Duration.ofHours(1));
    }

    /** Never blocks. */
    void watch(String guid, Route route, String key) {
        byGuid.put(guid, next(new ChannelEvent.SendFailed(route, key, "Messages could not deliver it"), 0));
    }

    /** Asks about the sends that are due. For one thread. */
    void check() throws IOException, InterruptedException {
        for (Map.Entry<String, Watch> entry : Map.copyOf(byGuid).entrySet()) {
            Watch watch = entry.getValue();
            if (System.nanoTime() - watch.dueNanos() < 0) {
                continue;
            }
            if (isSettled(entry.getKey(), watch) || watch.checks() + 1 == CHECKS) {
                byGuid.remove(entry.getKey());
            } else {
                byGuid.put(entry.getKey(), next(watch.failure(), watch.checks() + 1));
            }
        }
    }

    private boolean isSettled(String guid, Watch watch) throws IOException, InterruptedException {
        try {
            String state = child.call("message.send_status", Map.of("guid", guid), Imsg.READ_LIMIT)
                    .path("send_state")
                    .asString("");
            return state.equals("delivered")
                    || (state.equals("failed") && !(context.handle(watch.failure()) instanceof Admission.TryLater));
        } catch (JsonRpcException noDatabase) {
            return false;
        }
    }

    private Watch next(ChannelEvent.SendFailed failure, int checks) {
        return new Watch(
                failure,
                checks,
                System.nanoTime() + pauses.delayAfter(checks + 1).toNanos());
    }

    private record Watch(ChannelEvent.SendFailed failure, int checks, long dueNanos) {}
}
