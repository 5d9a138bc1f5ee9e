package dev.laneway.sdk.net;

import java.io.IOException;
import java.net.Authenticator;
import java.net.ConnectException;
import java.net.CookieHandler;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.PushPromiseHandler;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's client, with the proxy's login on each request that goes through it. The JDK hands that header to a proxy
 * only. An {@link Authenticator} would not do: with one, a server's own 401 becomes an exception, and older JDKs drop
 * the request's {@code Authorization} header.
 */
final class ProxiedClient extends HttpClient {
    private static final String LOGIN = "Proxy-Authorization";

    private final HttpClient client;
    private final Proxies proxies;

    ProxiedClient(HttpClient client, Proxies proxies) {
        this.client = client;
        this.proxies = proxies;
    }

    @Override
    public <T> HttpResponse<T> send(HttpRequest request, BodyHandler<T> body) throws IOException, InterruptedException {
        Optional<ProxyServer> proxy = proxyFor(request.uri());
        if (proxy.isEmpty()) {
            return client.send(request, body);
        }
        HttpResponse<T> response;
        try {
            response = client.send(withLogin(request, proxy.get()), unlessRefused(body));
        } catch (IOException failure) {
            throw explain(failure, proxy.get(), request.uri());
        }
        if (response.statusCode() == 407) {
            throw loginRefused(proxy.get());
        }
        return response;
    }

    @Override
    public <T> CompletableFuture<HttpResponse<T>> sendAsync(HttpRequest request, BodyHandler<T> body) {
        return sendAsync(request, body, null);
    }

    @Override
    public <T> CompletableFuture<HttpResponse<T>> sendAsync(
            HttpRequest request, BodyHandler<T> body, @Nullable PushPromiseHandler<T> pushes) {
        Optional<ProxyServer> proxy = proxyFor(request.uri());
        if (proxy.isEmpty()) {
            return client.sendAsync(request, body, pushes);
        }
        var sent = client.sendAsync(withLogin(request, proxy.get()), unlessRefused(body), pushes);
        return explained(sent, proxy.get(), request.uri()).thenApply(response -> {
            if (response.statusCode() == 407) {
                throw new CompletionException(loginRefused(proxy.get()));
            }
            return response;
        });
    }

    @Override
    public WebSocket.Builder newWebSocketBuilder() {
        WebSocket.Builder builder = client.newWebSocketBuilder();
        return new WebSocket.Builder() {
            @Override
            public CompletableFuture<WebSocket> buildAsync(URI target, WebSocket.Listener listener) {
                Optional<ProxyServer> proxy = proxyFor(Proxies.asHttp(target));
                if (proxy.isEmpty()) {
                    return builder.buildAsync(target, listener);
                }
                proxy.get().authorization().ifPresent(login -> builder.header(LOGIN, login));
                return explained(builder.buildAsync(target, listener), proxy.get(), target);
            }

            @Override
            public WebSocket.Builder header(String name, String value) {
                builder.header(name, value);
                return this;
            }

            @Override
            public WebSocket.Builder connectTimeout(Duration timeout) {
                builder.connectTimeout(timeout);
                return this;
            }

            @Override
            public WebSocket.Builder subprotocols(String first, String... others) {
                builder.subprotocols(first, others);
                return this;
            }
        };
    }

    private Optional<ProxyServer> proxyFor(URI target) {
        return client.proxy().orElse(proxies).select(target).stream()
                .findFirst()
                .flatMap(proxy -> proxies.find(target, proxy));
    }

    private static HttpRequest withLogin(HttpRequest request, ProxyServer proxy) {
        return proxy.authorization()
                .map(login -> HttpRequest.newBuilder(request, (name, value) -> true)
                        .setHeader(LOGIN, login)
                        .build())
                .orElse(request);
    }

    /** Nobody gets the proxy's refusal to read, so nobody would close its stream. */
    private static <T> BodyHandler<T> unlessRefused(BodyHandler<T> body) {
        return head -> head.statusCode() == 407 ? HttpResponse.BodySubscribers.replacing(null) : body.apply(head);
    }

    private static <T> CompletableFuture<T> explained(CompletableFuture<T> call, ProxyServer proxy, URI target) {
        return call.exceptionally(failure -> {
            Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
            throw new CompletionException(cause instanceof IOException io ? explain(io, proxy, target) : cause);
        });
    }

    private static IOException explain(IOException failure, ProxyServer proxy, URI target) {
        if (failure instanceof WebSocketHandshakeException refusal
                && refusal.getResponse().statusCode() == 407) {
            return loginRefused(proxy);
        }
        if (failure instanceof ConnectException) {
            return new ProxyException("Cannot connect to " + proxy + ". Check its address, and that it runs.", failure);
        }
        // The JDK has no type for a proxy's refusal, and gives its status only in these words.
        String tunnel = "Tunnel failed, got: ";
        String message = String.valueOf(failure.getMessage());
        if (!message.startsWith(tunnel)) {
            return failure;
        }
        String status = message.substring(tunnel.length());
        return status.equals("401")
                ? loginRefused(proxy)
                : new ProxyException(
                        "The connection to %s was refused with status %s by %s. Have the proxy allow that host, or list it in NO_PROXY."
                                .formatted(target.getHost(), status, proxy),
                        failure);
    }

    private static ProxyException loginRefused(ProxyServer proxy) {
        String message;
        if (proxy.login().isEmpty()) {
            message = "A login is needed for " + proxy + ". Write it as http://user:password@host:port.";
        } else if (System.getProperty(Proxies.DISABLED_LOGINS) == null) {
            message = "The login was refused by " + proxy + ", or held back by the JDK. Start the JVM with -D"
                    + Proxies.DISABLED_LOGINS + "= and check the user and the password.";
        } else {
            message = "The login was refused by " + proxy + ". Check the user and the password.";
        }
        return new ProxyException(message, null);
    }

    @Override
    public Optional<CookieHandler> cookieHandler() {
        return client.cookieHandler();
    }

    @Override
    public Optional<Duration> connectTimeout() {
        return client.connectTimeout();
    }

    @Override
    public Redirect followRedirects() {
        return client.followRedirects();
    }

    @Override
    public Optional<ProxySelector> proxy() {
        return client.proxy();
    }

    @Override
    public SSLContext sslContext() {
        return client.sslContext();
    }

    @Override
    public SSLParameters sslParameters() {
        return client.sslParameters();
    }

    @Override
    public Optional<Authenticator> authenticator() {
        return client.authenticator();
    }

    @Override
    public Version version() {
        return client.version();
    }

    @Override
    public Optional<Executor> executor() {
        return client.executor();
    }

    @Override
    public boolean isTerminated() {
        return client.isTerminated();
    }

    @Override
    public boolean awaitTermination(Duration limit) throws InterruptedException {
        return client.awaitTermination(limit);
    }

    @Override
    public void shutdown() {
        client.shutdown();
    }

    @Override
    public void shutdownNow() {
        client.shutdownNow();
    }

    @Override
    public void close() {
        client.close();
    }
}
