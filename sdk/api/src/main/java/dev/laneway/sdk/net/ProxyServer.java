package dev.laneway.sdk.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.laneway.sdk.SetupException;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The proxy that one variable names. No error quotes the value, since any part of a mistyped one may be the password. */
record ProxyServer(String variable, String host, int port, Optional<PasswordAuthentication> login) {
    // Not java.net.URI, which refuses an underscore in a host and an "@", "#" or "/" in a password.
    private static final Pattern ADDRESS = Pattern.compile("(?:(?<scheme>\\w+)://)?(?:(?<login>.*)@)?"
            + "(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?/*");

    static ProxyServer parse(String variable, String value) {
        Matcher address = ADDRESS.matcher(value);
        if (!address.matches()) {
            throw new SetupException(variable + " is not a proxy's address. Write it as http://host:port, or as"
                    + " http://user:password@host:port.");
        }
        if (!requireNonNullElse(address.group("scheme"), "http").equalsIgnoreCase("http")) {
            throw new SetupException(variable + " must begin with http://, also for a proxy that carries HTTPS."
                    + " SOCKS proxies and TLS to the proxy itself are not supported.");
        }
        int port = Integer.parseInt(requireNonNullElse(address.group("port"), "80"));
        if (port < 1 || port > 65_535) {
            throw new SetupException(variable + " has a port that is not between 1 and 65535.");
        }
        return new ProxyServer(
                variable,
                address.group("host"),
                port,
                Optional.ofNullable(address.group("login"))
                        .filter(login -> !login.isEmpty())
                        .map(ProxyServer::login));
    }

    /** Unresolved, so that the name is looked up for each connection and not at the start. */
    Proxy asProxy() {
        return new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(host, port));
    }

    boolean isAt(String otherHost, int otherPort) {
        return host.equalsIgnoreCase(otherHost) && port == otherPort;
    }

    Optional<String> authorization() {
        return login.map(it -> it.getUserName() + ":" + String.valueOf(it.getPassword()))
                .map(pair -> "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    }

    String urlWithoutLogin() {
        return "http://" + host + ":" + port;
    }

    @Override
    public String toString() {
        return "the proxy " + host + ":" + port + " from " + variable;
    }

    private static PasswordAuthentication login(String written) {
        String[] parts = written.split(":", 2);
        return new PasswordAuthentication(
                decode(parts[0]), decode(parts.length > 1 ? parts[1] : "").toCharArray());
    }

    /** A plus sign stands for itself, and so does a percent sign that begins no escape. */
    private static String decode(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }
}
