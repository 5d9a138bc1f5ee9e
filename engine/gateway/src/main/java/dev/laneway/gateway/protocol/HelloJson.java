package dev.laneway.gateway.protocol;

import dev.laneway.gateway.home.Installation;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The answer to {@code connect}. */
record HelloJson(
        String type, int protocol, Server server, Features features, Snapshot snapshot, Auth auth, Policy policy) {
    private static final List<String> EVENTS = List.of(
            "chat",
            "chat.changed",
            "message.state",
            "run.activity",
            "run.file",
            "run.question",
            "run.question.closed",
            "session.notice",
            "session.idle",
            "live.changed",
            "shutdown",
            "tick");

    static HelloJson of(Identity identity, List<String> methods, Map<String, Boolean> health, long uptimeMs) {
        List<String> scopes = identity.isAdmin()
                ? List.of("operator.admin", "operator.read", "operator.write")
                : List.of("operator.read", "operator.write");
        return new HelloJson(
                "hello-ok",
                Protocol.VERSION,
                new Server(Installation.version(), UUID.randomUUID().toString()),
                new Features(methods, EVENTS),
                new Snapshot(List.of(), health, Map.of("presence", 0, "health", 0), uptimeMs),
                new Auth("operator", scopes, identity.name(), identity.isAdmin()),
                new Policy(Protocol.MAX_FRAME_BYTES, Protocol.MAX_UNREAD_BYTES, Protocol.TICK_MS));
    }

    record Server(String version, String connId) {}

    record Features(List<String> methods, List<String> events) {}

    record Snapshot(
            List<String> presence, Map<String, Boolean> health, Map<String, Integer> stateVersion, long uptimeMs) {}

    record Auth(String role, List<String> scopes, String name, boolean admin) {}

    record Policy(int maxPayload, int maxBufferedBytes, long tickIntervalMs) {}
}
