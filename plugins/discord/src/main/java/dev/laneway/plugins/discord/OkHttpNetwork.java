package dev.laneway.plugins.discord;

import dev.laneway.sdk.net.Network;
import okhttp3.OkHttpClient;
import okhttp3.Request;

/** Gives OkHttp the operator's proxy and certificates. The SDK cannot, since each plugin has an OkHttp of its own. */
final class OkHttpNetwork {
    private static final String LOGIN = "Proxy-Authorization";

    private OkHttpNetwork() {}

    static OkHttpClient.Builder builder(Network network) {
        return new OkHttpClient.Builder()
                .proxySelector(network.proxySelector())
                .sslSocketFactory(network.sslContext().getSocketFactory(), network.trustManager())
                // OkHttp asks this before it opens a tunnel, and again if the proxy refuses.
                .proxyAuthenticator((route, challenge) -> {
                    Request request = challenge.request();
                    Request signed = withLogin(request, network);
                    return request.method().equals("CONNECT")
                                    && !signed.headers().equals(request.headers())
                            ? signed
                            : null;
                })
                .addNetworkInterceptor(chain -> chain.proceed(forPlainProxy(chain.request(), network)));
    }

    /**
     * Plain HTTP has no tunnel, and waiting to be asked for the login would send the request twice. Some proxies close
     * such a connection after one answer without saying so, and a request that met the closed one could not be repeated.
     */
    private static Request forPlainProxy(Request request, Network network) {
        return request.isHttps() || network.proxyFor(request.url().uri()).isEmpty()
                ? request
                : withLogin(request, network)
                        .newBuilder()
                        .header("Connection", "close")
                        .build();
    }

    private static Request withLogin(Request request, Network network) {
        return network.proxyAuthorization(request.url().uri())
                .map(login -> request.newBuilder().header(LOGIN, login).build())
                .orElse(request);
    }
}
