package dev.laneway.cluster;

import com.google.common.net.HostAndPort;
import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import org.apache.pekko.actor.Address;

/** Where a node listens for the others. */
record NodeAddress(String host, int port) {
    static final String SYSTEM = "laneway";

    /**
     * Tries the port, so that a fault is one clear line and comes before anything has started.
     *
     * @param port 0 for a free one
     */
    static NodeAddress checked(String host, int port) {
        try (ServerSocket trial = new ServerSocket()) {
            InetAddress address = InetAddress.getByName(host);
            if (address.isAnyLocalAddress()) {
                throw new SetupException("cluster.host is " + host
                        + ", which other nodes cannot connect to. Give this machine's own address or name.");
            }
            trial.bind(new InetSocketAddress(address, port));
            return of(HostAndPort.fromParts(host, trial.getLocalPort()).toString());
        } catch (UnknownHostException e) {
            throw new SetupException("cluster.host is \"" + host + "\", and that name has no address.", e);
        } catch (IOException e) {
            throw new SetupException(
                    "Cannot listen for other nodes on port " + port + " of " + host + ": " + e.getMessage()
                            + ". cluster.host must be an address of this machine, and cluster.port a free port.",
                    e);
        }
    }

    static NodeAddress of(String hostAndPort) {
        int colon = hostAndPort.lastIndexOf(':');
        return new NodeAddress(hostAndPort.substring(0, colon), Integer.parseInt(hostAndPort.substring(colon + 1)));
    }

    Address inPekko() {
        return new Address("pekko", SYSTEM, host, port);
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
