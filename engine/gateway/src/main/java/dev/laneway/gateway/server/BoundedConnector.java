package dev.laneway.gateway.server;

import com.google.common.util.concurrent.RateLimiter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A port that bounds its anonymous connections, which are all but those that have signed in or whose request a channel
 * has in hand. At the limit, a new connection takes the place of the one that has waited longest. To refuse the new one
 * would let anybody lock everybody out by keeping connections open.
 */
final class BoundedConnector extends ServerConnector {
    private static final Logger LOG = LoggerFactory.getLogger(BoundedConnector.class);

    private final int limit;
    private final RateLimiter warnings = RateLimiter.create(1.0 / 60);

    /** Oldest first, each with what says goodbye to it. It is its own lock. */
    private final SequencedMap<EndPoint, Runnable> anonymous = new LinkedHashMap<>();

    BoundedConnector(Server server, HttpConfiguration http, int limit) {
        super(server, 1, 1, new HttpConnectionFactory(http));
        this.limit = limit;
    }

    /** That of the connection on which this request came. */
    static Place placeOf(Request request) {
        ConnectionMetaData connection = request.getConnectionMetaData();
        BoundedConnector port = (BoundedConnector) connection.getConnector();
        return port.new Place(connection.getConnection().getEndPoint());
    }

    /** Only one goes for each that comes, so that many which have just been answered do not lose their answers. */
    @Override
    protected void onEndPointOpened(EndPoint opened) {
        super.onEndPointOpened(opened);
        Map.Entry<EndPoint, Runnable> oldest;
        synchronized (anonymous) {
            oldest = anonymous.size() < limit ? null : anonymous.pollFirstEntry();
            anonymous.put(opened, () -> {});
        }
        if (oldest != null) {
            if (warnings.tryAcquire()) {
                LOG.warn(
                        "Port {} has {} connections that have not signed in, so each new one closes the oldest."
                                + " The limit is gateway.connections.anonymous.",
                        getLocalPort(),
                        limit);
            }
            oldest.getValue().run();
            oldest.getKey().close();
        }
    }

    @Override
    protected void onEndPointClosed(EndPoint closed) {
        super.onEndPointClosed(closed);
        new Place(closed).leave();
    }

    /** One connection's place among the anonymous ones. */
    final class Place {
        private final EndPoint connection;

        private Place(EndPoint connection) {
            this.connection = connection;
        }

        /** The action must not block. The connection is closed right after it. */
        void beforeItIsTaken(Runnable goodbye) {
            synchronized (anonymous) {
                anonymous.replace(connection, goodbye);
            }
        }

        /** Whoever calls this bounds the connection from now on. */
        void leave() {
            synchronized (anonymous) {
                anonymous.remove(connection);
            }
        }

        /** As the newest. */
        void rejoin() {
            synchronized (anonymous) {
                if (connection.isOpen()) {
                    anonymous.put(connection, () -> {});
                }
            }
        }
    }
}
