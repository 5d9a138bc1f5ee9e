package dev.laneway.gateway.server;

import com.google.common.base.Suppliers;
import dev.laneway.core.Laneway;
import dev.laneway.gateway.protocol.Identity;
import dev.laneway.gateway.protocol.LastingSubscription;
import dev.laneway.gateway.protocol.Protocol;
import dev.laneway.sdk.SetupException;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.websocket.server.WebSocketUpgradeHandler;

/** The gateway's one port. */
final class WebServer implements AutoCloseable {
    private static final String BEARER = "Bearer ";

    /** So that clients that all come back after a restart are not made to wait for a retransmission. */
    private static final int BACKLOG = 1024;

    private final Laneway laneway;
    private final Protocol protocol;
    private final Tokens tokens;
    private final Supplier<Metrics> metrics;
    private final LastingSubscription counting;
    private final Sockets sockets;
    private final ServerSocketChannel listener;
    private final Javalin javalin;
    private volatile boolean stopping;

    /** Takes the port. Connections wait there until {@link #start}. */
    WebServer(Laneway laneway, Protocol protocol, Tokens tokens, GatewaySettings settings) {
        this.laneway = laneway;
        this.protocol = protocol;
        this.tokens = tokens;
        sockets = new Sockets(protocol, tokens, settings.origins());
        listener = bind(settings);
        // Made at the first event, on the listener's own thread, so that no start waits for the library to load.
        metrics = Suppliers.memoize(() -> new Metrics(laneway));
        counting = new LastingSubscription(laneway, event -> metrics.get().count(event));
        javalin = Javalin.create(this::configure);
    }

    /** Done here and not by Jetty, so that a port in use is one clear line, before any run has started. */
    private static ServerSocketChannel bind(GatewaySettings settings) {
        try {
            InetAddress address = InetAddress.getByName(settings.host());
            ServerSocketChannel channel = ServerSocketChannel.open(
                    address instanceof Inet4Address ? StandardProtocolFamily.INET : StandardProtocolFamily.INET6);
            try {
                return channel.bind(new InetSocketAddress(address, settings.port()), BACKLOG);
            } catch (IOException e) {
                channel.close();
                throw e;
            }
        } catch (IOException | UnsupportedOperationException e) {
            throw new SetupException(
                    "Cannot listen on port " + settings.port() + " of " + settings.host() + ": " + e.getMessage()
                            + ". Choose another with --port, or with gateway.port and gateway.host.",
                    e);
        }
    }

    void start() {
        javalin.start();
    }

    int port() {
        return listener.socket().getLocalPort();
    }

    boolean isLoopbackOnly() {
        return listener.socket().getInetAddress().isLoopbackAddress();
    }

    /** From now on the health check fails, while clients are still served. */
    void markStopping() {
        stopping = true;
    }

    @Override
    public void close() {
        counting.close();
        sockets.close();
        javalin.stop();
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.concurrency.useVirtualThreads = true;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.jetty.addConnector((server, http) -> {
            ServerConnector connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
            try {
                connector.open(listener);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return connector;
        });
        config.jetty.modifyServer(
                server -> server.setHandler(WebSocketUpgradeHandler.from(server, sockets::configure)));
        config.routes.get("/healthz", this::health);
        config.routes.head("/healthz", this::health);
        config.routes.get("/metrics", this::metrics);
        config.routes.get("/*", Page::serve);
    }

    /** Anybody may ask, so the answer gives no detail. */
    private void health(Context context) {
        boolean well = !stopping && laneway.storeTrouble().isEmpty();
        context.status(well ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .contentType("application/json")
                .result("{\"ok\":" + well + "}\n");
    }

    private void metrics(Context context) {
        Optional<Identity> caller = Optional.ofNullable(context.header("Authorization"))
                .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .flatMap(header -> tokens.identify(header.substring(BEARER.length())));
        if (caller.isEmpty()) {
            context.status(HttpStatus.UNAUTHORIZED)
                    .header("WWW-Authenticate", "Bearer")
                    .result("Send the admin's token as \"Authorization: Bearer <token>\".\n");
        } else if (!caller.get().isAdmin()) {
            context.status(HttpStatus.FORBIDDEN).result("Only the admin may read the metrics.\n");
        } else {
            context.contentType("text/plain; version=0.0.4; charset=utf-8")
                    .result(metrics.get().scrape(protocol.clients()));
        }
    }
}
