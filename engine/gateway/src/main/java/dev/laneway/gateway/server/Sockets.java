package dev.laneway.gateway.server;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.laneway.core.message.Excerpts;
import dev.laneway.gateway.protocol.ClientConnection;
import dev.laneway.gateway.protocol.Identity;
import dev.laneway.gateway.protocol.Protocol;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.server.ServerUpgradeRequest;
import org.eclipse.jetty.websocket.server.ServerUpgradeResponse;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Joins WebSockets to the protocol, and bounds how many each client has and what they have queued in all. */
final class Sockets {
    private static final Logger LOG = LoggerFactory.getLogger(Sockets.class);
    private static final long GOODBYE_SECONDS = 2;
    private static final long MAX_UNREAD_IN_ALL = 64 << 20;

    private final Protocol protocol;
    private final Authentication authentication;
    private final Origins origins;
    private final int perClient;
    private final Set<ClientSocket> open = ConcurrentHashMap.newKeySet();
    private final AtomicLong unread = new AtomicLong();

    /** Those that have signed in. It is its own lock, and that of leaving {@link #open}. */
    private final SetMultimap<Identity, ClientSocket> byClient = HashMultimap.create();

    Sockets(Protocol protocol, Authentication authentication, Origins origins, int perClient) {
        this.perClient = perClient;
        this.protocol = protocol;
        this.authentication = authentication;
        this.origins = origins;
    }

    /** Jetty's own interface is used, since Javalin's gathers each frame whole in memory. */
    void configure(ServerWebSocketContainer container) {
        // A tick that is written counts as activity, so only a socket that takes no more bytes is ever idle this long.
        container.setIdleTimeout(Duration.ofMillis(3 * Protocol.TICK_MS));
        // Only a frame of up to a quarter of this is gathered with others.
        container.setOutputBufferSize(16 << 10);
        container.addMapping("^/$", this::upgrade);
    }

    private @Nullable ClientSocket upgrade(
            ServerUpgradeRequest request, ServerUpgradeResponse response, Callback callback) {
        String origin = request.getHeaders().get(HttpHeader.ORIGIN);
        if (!origins.permit(origin, request.getHeaders().get(HttpHeader.HOST))) {
            LOG.debug("Refused a page of {}", Excerpts.oneLine(String.valueOf(origin), 100));
            response.setStatus(HttpStatus.FORBIDDEN_403);
            response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain");
            Content.Sink.write(response, true, "This page's origin is not among gateway.allowedOrigins.", callback);
            return null;
        }
        // One thread writes the events of all clients, and must not spend its time compressing for one of them.
        response.setExtensions(List.of());
        return new ClientSocket(this, request.getComponents().getScheduler(), BoundedConnector.placeOf(request));
    }

    ClientConnection accept(ClientSocket socket) {
        open.add(socket);
        return protocol.accept(socket, token -> {
            socket.showed(token);
            return authentication.identify(socket.address(), token);
        });
    }

    /** Closes each socket whose token no longer stands for the one that it did. */
    void closeUnknown() {
        for (ClientSocket socket : open) {
            Optional<Identity> now = socket.token().flatMap(authentication.tokens()::identify);
            // One that has shown its token may be about to be greeted under the old ones.
            if (socket.token().isPresent()
                    && !(now.isPresent() && now.equals(socket.identity().or(() -> now)))) {
                socket.shutOut();
            }
        }
    }

    /** Counts the socket as this client's, unless the client has all that it may. */
    boolean count(Identity client, ClientSocket socket) {
        synchronized (byClient) {
            if (byClient.get(client).size() >= perClient) {
                return false;
            }
            // One that has closed meanwhile would never be taken out again.
            if (open.contains(socket)) {
                // Under the lock, since forgetting it goes by its identity.
                socket.authenticated(client);
                byClient.put(client, socket);
            }
            return true;
        }
    }

    void forget(ClientSocket socket) {
        synchronized (byClient) {
            open.remove(socket);
            socket.identity().ifPresent(client -> byClient.remove(client, socket));
        }
    }

    void countUnread(long bytes) {
        unread.addAndGet(bytes);
    }

    /** The client that has left most unread pays, so that its many sockets cannot cost another client its one. */
    void makeRoom() {
        if (unread.get() <= MAX_UNREAD_IN_ALL) {
            return;
        }
        // What is queued on a socket that has been cut is about to be freed.
        List<ClientSocket> live =
                open.stream().filter(socket -> !socket.isCut()).toList();
        if (unreadOn(live) > MAX_UNREAD_IN_ALL) {
            live.stream().collect(Collectors.groupingBy(ClientSocket::identity)).values().stream()
                    .max(Comparator.comparingLong(Sockets::unreadOn))
                    .flatMap(ofClient -> ofClient.stream().max(Comparator.comparingLong(ClientSocket::unread)))
                    .ifPresent(ClientSocket::cutOff);
        }
    }

    private static long unreadOn(List<ClientSocket> sockets) {
        return sockets.stream().mapToLong(ClientSocket::unread).sum();
    }

    /** Closes every socket, and gives the last frames a moment to leave. */
    void close() {
        CompletableFuture.allOf(open.stream().map(ClientSocket::sayGoodbye).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, GOODBYE_SECONDS, TimeUnit.SECONDS)
                .join();
    }
}
