package dev.laneway.plugins.discord;

import com.neovisionaries.ws.client.WebSocketFactory;
import dev.laneway.sdk.net.Network;
import java.net.URI;

/** Gives JDA's WebSocket library the operator's proxy and certificates. It reads none of the JVM's proxy settings. */
final class GatewaySockets {
    private static final int TIMEOUT_MILLIS = 10_000;

    private GatewaySockets() {}

    /** The choice of proxy also holds for a resume, whose host Discord names later. */
    static WebSocketFactory factory(Network network, URI gateway) {
        WebSocketFactory factory = new WebSocketFactory()
                .setSSLContext(network.sslContext())
                .setConnectionTimeout(TIMEOUT_MILLIS)
                .setSocketTimeout(TIMEOUT_MILLIS);
        network.proxyFor(gateway)
                .ifPresent(proxy -> factory.getProxySettings()
                        .setHost(proxy.getHostString())
                        .setPort(proxy.getPort()));
        network.proxyAuthorization(gateway)
                .ifPresent(login -> factory.getProxySettings().addHeader("Proxy-Authorization", login));
        return factory;
    }
}
