package dev.laneway.plugins.slack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.laneway.sdk.net.Network;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.util.Optional;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/** Connects to a WebSocket's host with the operator's proxy and certificates, which the socket library cannot do. */
final class Connections {
    static final int TIME_LIMIT_MILLIS = 10_000;

    private Connections() {}

    static Socket open(URI address, Network network) throws IOException {
        boolean isSecure = address.getScheme().equals("wss");
        int port = address.getPort() >= 0 ? address.getPort() : isSecure ? 443 : 80;
        Optional<InetSocketAddress> proxy = network.proxyFor(address);
        InetSocketAddress first = proxy.orElse(InetSocketAddress.createUnresolved(address.getHost(), port));
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            socket.connect(new InetSocketAddress(first.getHostString(), first.getPort()), TIME_LIMIT_MILLIS);
            socket.setSoTimeout(TIME_LIMIT_MILLIS);
            if (proxy.isPresent()) {
                tunnel(socket, address.getHost() + ":" + port, network.proxyAuthorization(address));
            }
            Socket ready = isSecure ? secure(socket, address.getHost(), port, network) : socket;
            ready.setSoTimeout(0);
            return ready;
        } catch (IOException failure) {
            socket.close();
            throw new IOException(
                    "Cannot reach Slack's socket: " + failure.getMessage() + ". " + network.remedy(address, failure),
                    failure);
        }
    }

    private static void tunnel(Socket socket, String target, Optional<String> login) throws IOException {
        String request = "CONNECT " + target + " HTTP/1.1\r\nHost: " + target + "\r\n"
                + login.map(value -> "Proxy-Authorization: " + value + "\r\n").orElse("") + "\r\n";
        socket.getOutputStream().write(request.getBytes(ISO_8859_1));
        // Byte by byte, since what follows the head belongs to the tunnel.
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
            int next = socket.getInputStream().read();
            if (next < 0 || head.length() > 1 << 16) {
                throw new IOException("the proxy gave no answer");
            }
            head.append((char) next);
        }
        String status = head.substring(0, head.indexOf("\r\n"));
        if (!status.matches("HTTP/\\S+ 2\\d\\d.*")) {
            throw new IOException("the proxy answered " + status);
        }
    }

    private static Socket secure(Socket plain, String host, int port, Network network) throws IOException {
        SSLSocket socket = (SSLSocket) network.sslContext().getSocketFactory().createSocket(plain, host, port, true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.startHandshake();
        return socket;
    }
}
