package dev.laneway.plugins.signal;

import dev.laneway.jsonrpc.JsonRpcChild;
import dev.laneway.jsonrpc.JsonRpcException;
import dev.laneway.sdk.channel.PlatformException;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Tells what became of a send. Older releases of signal-cli report a failure as a result, and newer ones as an error. */
final class Sends {
    private static final int USER_ERROR = -1;
    private static final int CHANGED_KEY = -4;
    private static final int RATE_LIMIT = -5;
    private static final long USUAL_WAIT_SECONDS = 60;

    private Sends() {}

    /** If it reached one member of a group, it is sent: another try would show it to that one twice. */
    static long timestampOf(JsonRpcChild cli, String method, Map<String, ?> parameters)
            throws PlatformException, InterruptedException {
        if (cli.isLost()) {
            throw failure(PlatformException.NOT_SENT, "signal-cli is gone");
        }
        JsonNode response;
        try {
            response = cli.call(method, parameters, SignalBot.CALL_LIMIT);
        } catch (JsonRpcException e) {
            throw failure(e.code(), String.valueOf(e.getMessage()), e.data().at("/response/results"));
        } catch (IOException lost) {
            throw failure(PlatformException.NO_ANSWER, String.valueOf(lost.getMessage()));
        }
        JsonNode results = response.path("results");
        if (results.isEmpty() || types(results).contains("SUCCESS")) {
            return response.path("timestamp").asLong(0);
        }
        throw failure(USER_ERROR, "Nobody got the message", results);
    }

    private static PlatformException failure(int code, String said, JsonNode results) {
        Set<String> types = types(results);
        String detail = types.isEmpty() ? said : said + " " + types;
        // The network may have failed after the server had the message.
        if (types.contains("NETWORK_FAILURE")) {
            return failure(PlatformException.NO_ANSWER, detail);
        }
        if (code == RATE_LIMIT || types.contains("RATE_LIMIT_FAILURE")) {
            long seconds = results.valueStream()
                    .mapToLong(result -> result.path("retryAfterSeconds").asLong(0))
                    .filter(asked -> asked > 0)
                    .max()
                    .orElse(USUAL_WAIT_SECONDS);
            return new PlatformException("Signal", PlatformException.PUT_OFF, detail, Duration.ofSeconds(seconds));
        }
        if (code == CHANGED_KEY || types.contains("IDENTITY_FAILURE")) {
            return failure(PlatformException.REFUSED, detail + " The safety number has changed; see signal-cli trust.");
        }
        boolean isRefusal = code == USER_ERROR || code == JsonRpcException.INVALID_PARAMS;
        return failure(isRefusal ? PlatformException.REFUSED : PlatformException.NO_ANSWER, detail);
    }

    private static Set<String> types(JsonNode results) {
        return results.valueStream()
                .map(result -> result.path("type").asString(""))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static PlatformException failure(int status, String detail) {
        return new PlatformException("Signal", status, detail, Duration.ZERO);
    }
}
