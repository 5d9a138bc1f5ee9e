package dev.laneway.sdk.net;

import dev.laneway.sdk.SetupException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * How this process reaches other machines, as {@code HTTPS_PROXY}, {@code HTTP_PROXY}, {@code NO_PROXY} and
 * {@code SSL_CERT_FILE} say. Loopback never goes through their proxy. Where they say nothing, the JVM's own settings
 * apply. Safe for any thread; no method makes a connection.
 */
public final class Network {
    private static @Nullable Network current;

    private final Optional<Proxies> proxies;
    private final Optional<CertificateFile> certificates;
    private @Nullable Trust trust;

    private Network(Variables variables) {
        proxies = Proxies.from(variables);
        certificates = CertificateFile.from(variables);
    }

    /**
     * The settings of this process's environment.
     *
     * @throws SetupException if a variable cannot be used
     */
    public static synchronized Network current() {
        if (current == null) {
            current = of(System.getenv());
        }
        return current;
    }

    /**
     * The settings of these variables, for tests.
     *
     * @throws SetupException if a variable cannot be used
     */
    public static Network of(Map<String, String> environment) {
        return new Network(new Variables(environment));
    }

    /**
     * A new builder with the proxy, its login and the trusted certificates. A request that the proxy stops fails with
     * a {@link ProxyException}.
     */
    public HttpClient.Builder httpClient() {
        HttpClient.Builder builder =
                proxies.isPresent() ? new ProxiedClientBuilder(proxies.get()) : HttpClient.newBuilder();
        return certificates.isPresent() ? builder.sslContext(sslContext()) : builder;
    }

    /** For a client that takes a selector. */
    public ProxySelector proxySelector() {
        return proxies.isPresent() ? proxies.get() : Proxies.jvmDefault();
    }

    /** The HTTP proxy for an {@code http}, {@code https}, {@code ws} or {@code wss} address; empty for none. */
    public Optional<InetSocketAddress> proxyFor(URI target) {
        return proxySelector().select(Proxies.asHttp(target)).stream()
                .findFirst()
                .filter(proxy -> proxy.type() == Proxy.Type.HTTP)
                .map(proxy -> (InetSocketAddress) proxy.address());
    }

    /**
     * The value of the {@code Proxy-Authorization} header, if the proxy for this address has a login. It is a secret.
     * For {@code https} and WebSockets it belongs on the {@code CONNECT} request alone, or the server would get it.
     */
    public Optional<String> proxyAuthorization(URI target) {
        URI http = Proxies.asHttp(target);
        return proxies.flatMap(all -> all.select(http).stream().findFirst().flatMap(proxy -> all.find(http, proxy)))
                .flatMap(ProxyServer::authorization);
    }

    /** Trusts the JVM's certificates and those of {@code SSL_CERT_FILE}. */
    public SSLContext sslContext() {
        return trust().context();
    }

    /** The trust manager of {@link #sslContext()}, for a client that wants both. */
    public X509TrustManager trustManager() {
        return trust().manager();
    }

    /** What the operator can do about a connection to this address that failed so, as a sentence. */
    public String remedy(URI target, Throwable failure) {
        // By its words, because libraries wrap the JDK's exception or keep only its message.
        if (String.valueOf(failure.getMessage()).contains("PKIX path building failed")) {
            return "If a proxy or a private authority signs the certificate of " + target.getHost()
                    + ", set SSL_CERT_FILE to a PEM file with that authority's certificate.";
        }
        return proxyFor(target)
                .map(proxy ->
                        "Check that the proxy %s:%d runs, accepts the login and allows %s, or list that host in NO_PROXY."
                                .formatted(proxy.getHostString(), proxy.getPort(), target.getHost()))
                .orElse("Check that this machine can reach %s, and set %s_PROXY if it needs a proxy."
                        .formatted(target.getHost(), target.getScheme().endsWith("s") ? "HTTPS" : "HTTP"));
    }

    /**
     * The variables that give a child program the same proxy and certificates. They hold no login, because an agent
     * can show its environment to whoever asks.
     */
    public Map<String, String> childEnvironment() {
        Map<String, String> variables = new HashMap<>();
        proxies.ifPresent(all -> {
            variables.putAll(all.withoutLogins());
            // Node.js reads the proxy variables only when told to, and has a variable of its own for certificates.
            variables.put("NODE_USE_ENV_PROXY", "1");
        });
        certificates.ifPresent(file -> {
            variables.put(CertificateFile.VARIABLE, file.path().toString());
            variables.put("NODE_EXTRA_CA_CERTS", file.path().toString());
        });
        return Map.copyOf(variables);
    }

    /**
     * Makes these settings the whole JVM's defaults, for clients that know nothing of this class. It is for a program's
     * {@code main}, before the first HTTP client is made, and never for a plugin. What no variable sets is left alone.
     */
    public void makeDefault() {
        proxies.ifPresent(Proxies::makeDefault);
        if (certificates.isPresent()) {
            DefaultTrust.install(trust());
        }
    }

    /** Whole sentences for the operator, without the login. */
    @Override
    public String toString() {
        return proxies.map(Proxies::toString).orElse("No variable names a proxy.")
                + certificates.map(file -> " " + file).orElse("");
    }

    /** Made on first use, since reading the JVM's roots takes long. */
    private synchronized Trust trust() {
        if (trust == null) {
            trust = certificates
                    .map(file -> Trust.ofJvmAnd(file.certificates()))
                    .orElseGet(Trust::ofJvm);
        }
        return trust;
    }
}
