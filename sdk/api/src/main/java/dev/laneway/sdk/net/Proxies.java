package dev.laneway.sdk.net;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import java.io.IOException;
import java.net.Authenticator;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses a proxy by the variables. What they leave open, or a system property settles, is left to the JVM. */
final class Proxies extends ProxySelector {
    /** By default the JDK sends no Basic login when it opens a tunnel. It reads this once, for its first client. */
    static final String DISABLED_LOGINS = "jdk.http.auth.tunneling.disabledSchemes";

    private final SortedMap<String, ProxyServer> byScheme;
    private final DirectHosts direct;
    private final ProxySelector jvm = jvmDefault();

    private Proxies(SortedMap<String, ProxyServer> byScheme, DirectHosts direct) {
        this.byScheme = byScheme;
        this.direct = direct;
    }

    /** Empty if no variable names a proxy. */
    static Optional<Proxies> from(Variables variables) {
        SortedMap<String, ProxyServer> byScheme = new TreeMap<>();
        for (String scheme : List.of("https", "http")) {
            String name = variables.spelling(scheme + "_proxy");
            if (!variables.value(name).isEmpty()) {
                byScheme.put(scheme, ProxyServer.parse(name, variables.value(name)));
            }
        }
        String exceptions = variables.spelling("no_proxy");
        return byScheme.isEmpty()
                ? Optional.empty()
                : Optional.of(new Proxies(byScheme, new DirectHosts(exceptions, variables.value(exceptions))));
    }

    static ProxySelector jvmDefault() {
        return requireNonNullElseGet(ProxySelector.getDefault(), () -> ProxySelector.of(null));
    }

    /** The address by which a selector knows a WebSocket's. */
    static URI asHttp(URI target) {
        return URI.create(target.toString().replaceFirst("(?i)^ws(?=s?:)", "http"));
    }

    @Override
    public List<Proxy> select(URI target) {
        String scheme = requireNonNullElse(target.getScheme(), "").toLowerCase(Locale.ROOT);
        ProxyServer server = byScheme.get(scheme);
        if (server == null || target.getHost() == null || isSetByProperty(scheme)) {
            return jvm.select(target);
        }
        int port = target.getPort() >= 0 ? target.getPort() : scheme.equals("https") ? 443 : 80;
        return List.of(direct.contains(target.getHost(), port) ? Proxy.NO_PROXY : server.asProxy());
    }

    @Override
    public void connectFailed(URI target, SocketAddress proxy, IOException failure) {
        jvm.connectFailed(target, proxy, failure);
    }

    /** Empty unless the variable for the target's scheme names this very proxy. */
    Optional<ProxyServer> find(URI target, Proxy proxy) {
        return proxy.address() instanceof InetSocketAddress address
                ? find(target.getScheme(), address.getHostString(), address.getPort())
                : Optional.empty();
    }

    /** Lets the JDK's clients log in to these proxies, and to nothing else. */
    void makeDefault() {
        ProxySelector.setDefault(this);
        if (byScheme.values().stream().allMatch(server -> server.login().isEmpty())) {
            return;
        }
        System.getProperties().putIfAbsent(DISABLED_LOGINS, "");
        Authenticator.setDefault(new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                if (getRequestorType() != RequestorType.PROXY || getRequestingURL() == null) {
                    return null;
                }
                // A copy, since the JDK wipes a password that it has used.
                return find(getRequestingURL().getProtocol(), getRequestingHost(), getRequestingPort())
                        .flatMap(ProxyServer::login)
                        .map(login -> new PasswordAuthentication(login.getUserName(), login.getPassword()))
                        .orElse(null);
            }
        });
    }

    /** In both spellings, since programs differ in which they read. */
    Map<String, String> withoutLogins() {
        Map<String, String> variables = new HashMap<>(Map.of("no_proxy", direct.asVariable()));
        byScheme.forEach((scheme, server) -> variables.put(scheme + "_proxy", server.urlWithoutLogin()));
        Map.copyOf(variables).forEach((name, value) -> variables.put(name.toUpperCase(Locale.ROOT), value));
        return variables;
    }

    @Override
    public String toString() {
        return byScheme.reversed().entrySet().stream()
                .map(entry -> describe(entry.getKey(), entry.getValue()))
                .collect(Collectors.joining(" "));
    }

    private Optional<ProxyServer> find(String scheme, String host, int port) {
        return Optional.ofNullable(byScheme.get(scheme.toLowerCase(Locale.ROOT)))
                .filter(server -> server.isAt(host, port));
    }

    private static String describe(String scheme, ProxyServer server) {
        if (isSetByProperty(scheme)) {
            return "-D" + scheme + ".proxyHost outranks " + server.variable() + ".";
        }
        return scheme.toUpperCase(Locale.ROOT) + " goes through " + server
                + (server.login().isPresent() ? ", with a login that child programs do not get." : ".");
    }

    private static boolean isSetByProperty(String scheme) {
        return !System.getProperty(scheme + ".proxyHost", "").isEmpty();
    }
}
