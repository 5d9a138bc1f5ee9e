package dev.laneway.gateway.server;

import com.google.common.base.Suppliers;
import dev.laneway.core.Laneway;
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
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.websocket.server.WebSocketUpgradeHandler;
import org.jspecify.annotations.Nullable;

/** The gateway's port, and the one for webhooks alone if that is configured. */
final class WebServer implements AutoCloseable {
    private static final String BEARER = "Bearer ";

    /** So that clients that all come back after a restart are not made to wait for a retransmission. */
    private static final int BACKLOG = 1024;

    private final Laneway laneway;
    private final Protocol protocol;
    private final Authentication authentication;
    private final Supplier<Metrics> metrics;
    private final LastingSubscription counting;
    private final Sockets sockets;
    private final ServerSocketChannel listener;
    private final @Nullable ServerSocketChannel hookListener;
    private final Duration hookBodyTimeout;
    private final int mostAnonymous;
    private final Javalin javalin;
    private volatile boolean stopping;

    /** Takes the port. Connections wait there until {@link #start}. */
    WebServer(Laneway laneway, Protocol protocol, Authentication authentication, GatewaySettings settings) {
        this.laneway = laneway;
        this.protocol = protocol;
        this.authentication = authentication;
        sockets = new Sockets(
                protocol,
                authentication,
                settings.origins(),
                settings.connections().perClient());
        mostAnonymous = settings.connections().anonymous();
        hookBodyTimeout = settings.hooks().bodyTimeout();
        listener = bind(settings.host(), settings.port(), "--port, or with gateway.port and gateway.host");
        try {
            hookListener = settings.hooks().port().isEmpty()
                    ? null
                    : bind(
                            settings.hooks().host(),
                            (int) settings.hooks().port().getAsLong(),
                            "gateway.hooks.port and gateway.hooks.host");
        } catch (SetupException e) {
            release(listener);
            throw e;
        }
        // Made at the first event, on the listener's own thread, so that no start waits for the library to load.
        metrics = Suppliers.memoize(() -> new Metrics(laneway));
        counting = new LastingSubscription(
                laneway::subscribeHere, event -> metrics.get().count(event));
        javalin = Javalin.create(this::configure);
    }

    /** Done here and not by Jetty, so that a port in use is one clear line, before any run has started. */
    private static ServerSocketChannel bind(String host, int port, String settings) {
        try {
            InetAddress address = InetAddress.getByName(host);
            ServerSocketChannel channel = ServerSocketChannel.open(
                    address instanceof Inet4Address ? StandardProtocolFamily.INET : StandardProtocolFamily.INET6);
            try {
                return channel.bind(new InetSocketAddress(address, port), BACKLOG);
            } catch (IOException e) {
                channel.close();
                throw e;
            }
        } catch (IOException | UnsupportedOperationException e) {
            throw new SetupException(
                    "Cannot listen on port " + port + " of " + host + ": " + e.getMessage() + ". Choose another with "
                            + settings + ".",
                    e);
        }
    }

    void start() {
        javalin.start();
    }

    int port() {
        return listener.socket().getLocalPort();
    }

    Optional<InetSocketAddress> hookAddress() {
        return Optional.ofNullable(hookListener)
                .map(it -> (InetSocketAddress) it.socket().getLocalSocketAddress());
    }

    boolean isLoopbackOnly() {
        return listener.socket().getInetAddress().isLoopbackAddress();
    }

    void closeUnknownClients() {
        sockets.closeUnknown();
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
        release(listener);
        if (hookListener != null) {
            release(hookListener);
        }
    }

    private static void release(ServerSocketChannel port) {
        try {
            port.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.jetty.threadPool = threads();
        config.http.compressionStrategy = CompressionStrategy.NONE;
        addConnector(config, "gateway", listener);
        if (hookListener != null) {
            addConnector(config, Hooks.CONNECTOR, hookListener);
        }
        config.jetty.modifyServer(server -> server.setHandler(
                new Hooks(laneway, hookBodyTimeout, WebSocketUpgradeHandler.from(server, sockets::configure))));
        config.routes.get("/healthz", this::health);
        config.routes.head("/healthz", this::health);
        config.routes.get("/metrics", this::metrics);
        config.routes.get("/*", Page::serve);
    }

    /**
     * Requests get virtual threads, so any number may block. The thread that watches the sockets is a platform thread,
     * since a virtual one has to be woken through two others for each frame.
     */
    private static QueuedThreadPool threads() {
        // Jetty runs a pipelined request on the pool itself. Connections are bounded, and must not be able to fill it.
        // Its own kind of queue would delay the start, by loading the JVM's management classes.
        QueuedThreadPool threads = new QueuedThreadPool(Short.MAX_VALUE, 0, new LinkedBlockingQueue<>());
        threads.setName("laneway-web");
        threads.setReservedThreads(0);
        threads.setVirtualThreadsExecutor(
                work -> Thread.ofVirtual().name("A web request").start(work));
        return threads;
    }

    private void addConnector(JavalinConfig config, String name, ServerSocketChannel port) {
        config.jetty.addConnector((server, http) -> {
            ServerConnector connector = new BoundedConnector(server, http, mostAnonymous);
            connector.setName(name);
            try {
                connector.open(port);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return connector;
        });
    }

    /** Anybody may ask, so the answer gives no detail. */
    private void health(Context context) {
        boolean well = !stopping && laneway.storeTrouble().isEmpty();
        context.status(well ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .contentType("application/json")
                .result("{\"ok\":" + well + "}\n");
    }

    private void metrics(Context context) {
        InetSocketAddress from = new InetSocketAddress(
                context.req().getRemoteAddr(), context.req().getRemotePort());
        Optional<Boolean> allowed = Optional.ofNullable(context.header("Authorization"))
                .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .flatMap(header -> authentication.mayReadMetrics(from, header.substring(BEARER.length())));
        if (allowed.isEmpty()) {
            context.status(HttpStatus.UNAUTHORIZED)
                    .header("WWW-Authenticate", "Bearer")
                    .result(
                            "Send gateway.auth.metricsToken or the admin's token as \"Authorization: Bearer <token>\".\n");
        } else if (!allowed.get()) {
            context.status(HttpStatus.FORBIDDEN).result("A client's token cannot read the metrics.\n");
        } else {
            context.contentType("text/plain; version=0.0.4; charset=utf-8")
                    .result(metrics.get().scrape(protocol.clients()));
        }
    }
}
