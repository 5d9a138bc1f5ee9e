package dev.laneway.gateway.terminal;

import com.google.common.net.InetAddresses;
import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.gateway.client.GatewayException;
import dev.laneway.gateway.protocol.Endpoint;
import dev.laneway.sdk.SetupException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A gateway in another process: the one that is named, or else the one that runs in the home. */
final class RemoteGateway implements Host {
    static final String TOKEN_VARIABLE = "LANEWAY_TOKEN";

    private final Path home;
    private final @Nullable URI url;
    private final @Nullable String token;

    RemoteGateway(Path home, @Nullable String url, @Nullable String token) {
        this.home = home;
        this.url = url == null ? null : socketAddress(url);
        this.token = token == null || token.isBlank() ? null : token.strip();
    }

    @Override
    public String name() {
        return url == null ? "local gateway" : url.toString();
    }

    @Override
    public Path downloads() {
        return Downloads.in(home);
    }

    @Override
    public GatewayClient dial(GatewayClient.Listener listener) {
        Endpoint endpoint = endpoint();
        return GatewayClient.connect(endpoint.url(), endpoint.token(), listener);
    }

    boolean usesTls() {
        return url != null && url.getScheme().equals("wss");
    }

    /** Read afresh for each connection, as a restarted gateway has a new token and maybe a new port. */
    Endpoint endpoint() {
        if (url != null && token != null) {
            return new Endpoint(url, token);
        }
        // The home's token goes to the home's gateway, and to no other address.
        return Endpoint.find(home)
                .filter(found -> url == null || names(url, found.url()))
                .map(found -> new Endpoint(found.url(), Objects.requireNonNullElse(token, found.token())))
                .orElseThrow(() -> new GatewayException(GatewayException.Kind.DISCONNECTED, whyNotFound()));
    }

    private static boolean names(URI typed, URI own) {
        return typed.equals(own)
                || (typed.getHost().equalsIgnoreCase("localhost")
                        && isLoopback(own)
                        && typed.getPort() == own.getPort());
    }

    private String whyNotFound() {
        String giveToken = "set " + TOKEN_VARIABLE + " or give --token.";
        if (url == null) {
            return "No gateway is running in " + home + ". Start one with `laneway serve`, name one"
                    + " with --url, or use `laneway chat`, which needs none.";
        }
        if (!isLoopback(url)) {
            return "A token is needed for " + url + ": " + giveToken;
        }
        return Endpoint.find(home)
                        .map(own -> "The gateway of " + home + " is at " + own.url() + ", and needs no --url.")
                        .orElse("No gateway is running in " + home + ".")
                + " For another one at " + url + ", " + giveToken;
    }

    /** Asks no name server, whose answer could change before the connection is made. */
    private static boolean isLoopback(URI address) {
        String host = address.getHost();
        return host.equalsIgnoreCase("localhost")
                || (InetAddresses.isUriInetAddress(host)
                        && InetAddresses.forUriString(host).isLoopbackAddress());
    }

    @Override
    public boolean stopsWithUs() {
        return false;
    }

    /** People paste the page's address, token and all, or type only a host and a port. So an error quotes nothing. */
    private static URI socketAddress(String typed) {
        String problem = "--url takes an address such as ws://127.0.0.1:18789 or wss://example.org.";
        try {
            URI given = new URI(typed.contains("://") ? typed.strip() : "ws://" + typed.strip());
            String scheme =
                    String.valueOf(given.getScheme()).toLowerCase(Locale.ROOT).replaceFirst("^http", "ws");
            if (given.getHost() == null || given.getPort() > 0xFFFF || !scheme.matches("wss?")) {
                throw new SetupException(problem);
            }
            if (!typed.contains("://") && !isLoopback(given)) {
                throw new SetupException(
                        "For another machine, begin --url with wss://, or with ws:// to send the token unencrypted.");
            }
            String path = given.getPath().equals("/") ? "" : given.getPath();
            return new URI(scheme, null, given.getHost(), given.getPort(), path, null, null);
        } catch (URISyntaxException e) {
            throw new SetupException(problem);
        }
    }
}
