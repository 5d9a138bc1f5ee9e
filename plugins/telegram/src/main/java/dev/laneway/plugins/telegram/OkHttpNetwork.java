package dev.laneway.plugins.telegram;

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
                // Plain HTTP has no tunnel. Waiting to be asked for the login would send the request twice.
                .addNetworkInterceptor(chain -> chain.proceed(
                        chain.request().isHttps() ? chain.request() : withLogin(chain.request(), network)));
    }

    private static Request withLogin(Request request, Network network) {
        return network.proxyAuthorization(request.url().uri())
                .map(login -> request.newBuilder().header(LOGIN, login).build())
                .orElse(request);
    }
}
