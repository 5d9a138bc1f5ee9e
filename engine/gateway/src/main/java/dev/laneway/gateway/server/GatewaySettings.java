package dev.laneway.gateway.server;

import com.google.common.net.InetAddresses;
import dev.laneway.core.config.Section;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/** The {@code gateway} section of the configuration, apart from its tokens. */
record GatewaySettings(String host, int port, Origins origins, HookSettings hooks, ConnectionLimits connections) {
    static final int MAX_PORT = 65_535;

    static GatewaySettings from(Section gateway) {
        String host = hostIn(gateway).orElseThrow();
        Section hooks = gateway.section("hooks");
        if (hooks.has("host") && !hooks.has("port")) {
            throw hooks.invalid("host", "has no effect without gateway.hooks.port.");
        }
        return new GatewaySettings(
                host,
                (int) gateway.integer("port", 0, MAX_PORT).orElseThrow(),
                Origins.from(gateway, host),
                new HookSettings(
                        hostIn(hooks).orElse(host),
                        hooks.integer("port", 0, MAX_PORT),
                        hooks.duration("bodyTimeout", Duration.ofMillis(100), Duration.ofMinutes(5))
                                .orElseThrow()),
                ConnectionLimits.from(gateway.section("connections")));
    }

    private static Optional<String> hostIn(Section section) {
        Optional<String> host = section.text("host").map(text -> text.strip().replaceAll("^\\[|]$", ""));
        if (host.filter(String::isEmpty).isPresent()) {
            throw section.invalid("host", "is empty. Use 127.0.0.1 for this machine alone, or 0.0.0.0 for everybody.");
        }
        return host;
    }

    /** False for a name that has no address too, which the attempt to listen reports. */
    boolean reachesOtherMachines() {
        try {
            return !InetAddress.getByName(host).isLoopbackAddress();
        } catch (UnknownHostException e) {
            return false;
        }
    }

    GatewaySettings withPort(int other) {
        return new GatewaySettings(host, other, origins, hooks, connections);
    }

    /** Where a client on this machine finds the gateway, once that listens on this port. */
    String localAuthority(int boundPort) {
        boolean everywhere = InetAddresses.isInetAddress(host)
                && InetAddresses.forString(host).isAnyLocalAddress();
        String name = everywhere ? "127.0.0.1" : host;
        return (name.contains(":") ? "[" + name + "]" : name) + ":" + boundPort;
    }

    /** @param port that serves the webhooks and nothing else, if one is wanted */
    record HookSettings(String host, OptionalLong port, Duration bodyTimeout) {}

    /** @param anonymous on each port */
    record ConnectionLimits(int anonymous, int perClient) {
        private static final int MOST = 1_000_000;

        static ConnectionLimits from(Section connections) {
            return new ConnectionLimits(
                    (int) connections.integer("anonymous", 1, MOST).orElseThrow(),
                    (int) connections.integer("perClient", 1, MOST).orElseThrow());
        }
    }
}
