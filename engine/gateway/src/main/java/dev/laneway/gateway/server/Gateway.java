package dev.laneway.gateway.server;

import dev.laneway.core.Laneway;
import dev.laneway.core.Setup;
import dev.laneway.core.config.Section;
import dev.laneway.gateway.protocol.Endpoint;
import dev.laneway.gateway.protocol.Protocol;
import dev.laneway.sdk.SetupException;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running engine with its port open. */
public final class Gateway implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);

    private final Laneway laneway;
    private final Protocol protocol;
    private final Authentication authentication;
    private final WebServer server;
    private final String authority;
    private final Closeable published;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Gateway(Laneway laneway, Path home, @Nullable Integer port, Deque<Runnable> undo) {
        this.laneway = laneway;
        Section root = Section.root(laneway.setup().config());
        GatewaySettings settings = GatewaySettings.from(root.section("gateway"));

        protocol = new Protocol(laneway, home);
        undo.add(protocol::close);
        authentication = new Authentication(laneway, home, settings, root);
        HttpClients.letIn(laneway, root);
        server = new WebServer(laneway, protocol, authentication, port == null ? settings : settings.withPort(port));
        undo.add(server::close);
        laneway.reloads().follow(new GatewayReload(laneway, authentication, server));
        authority = settings.localAuthority(server.port());
        laneway.start();
        server.start();
        try {
            published = new Endpoint(url(), tokens().local()).publish(home);
        } catch (IOException e) {
            throw new SetupException("Cannot write the gateway's address into " + home + ": " + e, e);
        }
        server.hookAddress()
                .ifPresent(address -> LOG.info(
                        "Port {} of {} serves the webhooks alone", address.getPort(), address.getHostString()));
        if (!server.isLoopbackOnly()) {
            LOG.warn("Other machines can reach {}, and tokens and messages travel to it unencrypted.", settings.host());
        }
    }

    /**
     * Starts an engine that has only been opened, and serves it. If that fails, the engine is closed.
     *
     * @param home where the admin's token and the {@link Endpoint} are kept
     * @param port in place of {@code gateway.port}; 0 takes a free one
     */
    public static Gateway start(Laneway opened, Path home, @Nullable Integer port) {
        Deque<Runnable> undo = new ArrayDeque<>();
        undo.add(() -> opened.close(Duration.ZERO));
        try {
            return new Gateway(opened, home, port, undo);
        } catch (RuntimeException failure) {
            undo.forEach(Runnable::run);
            throw failure;
        }
    }

    /**
     * A sentence for each token that is too short. It writes nothing.
     *
     * @throws SetupException for anything else in the {@code gateway} section that would stop a start
     */
    public static List<String> check(Setup setup, Path home) {
        Section root = Section.root(setup.config());
        var unused = GatewaySettings.from(root.section("gateway"));
        return Tokens.forChecking(root, home).weaknesses();
    }

    /** Where the protocol is spoken. */
    public URI url() {
        return URI.create("ws://" + authority);
    }

    public URI page() {
        return URI.create("http://" + authority + "/");
    }

    /** Empty unless {@code gateway.hooks.port} is set. */
    Optional<InetSocketAddress> hookAddress() {
        return server.hookAddress();
    }

    Tokens tokens() {
        return authentication.tokens();
    }

    /** Stops intake, and keeps the clients connected while live runs use up the grace period. */
    public void close(Duration grace) {
        if (closed.getAndSet(true)) {
            return;
        }
        server.markStopping();
        protocol.announceShutdown();
        try (protocol;
                server;
                published) {
            laneway.close(grace);
        } catch (IOException e) {
            LOG.warn("The gateway's address was not removed from its home: {}", e.toString());
        }
    }

    @Override
    public void close() {
        close(Laneway.STOP_GRACE);
    }
}
