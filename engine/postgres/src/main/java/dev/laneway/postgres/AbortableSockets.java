package dev.laneway.postgres;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;

/**
 * Sockets that drop their unsent bytes when they are closed. Otherwise the closing of a TLS connection would wait for a
 * write that is stuck. It is public only because the JDBC driver makes it by name.
 */
public final class AbortableSockets extends SocketFactory {
    @Override
    public Socket createSocket() throws IOException {
        return abortable(new Socket());
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return abortable(new Socket(host, port));
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        return abortable(new Socket(host, port));
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) throws IOException {
        return abortable(new Socket(host, port, localHost, localPort));
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) throws IOException {
        return abortable(new Socket(host, port, localHost, localPort));
    }

    private static Socket abortable(Socket socket) throws IOException {
        socket.setSoLinger(true, 0);
        return socket;
    }
}
