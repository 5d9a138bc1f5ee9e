package dev.laneway.plugins.llm.mcp;

import dev.laneway.plugins.llm.config.McpAddress;
import dev.laneway.plugins.llm.mcp.McpFailure.Kind;
import dev.laneway.sdk.net.Network;
import dev.laneway.sdk.net.ProxyException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;

/** A server's address: sends requests there and nowhere else, and words their failures without it. */
final class HttpEndpoint {
    private static final int MAX_REDIRECTS = 3;

    private final McpAddress address;
    private final String key;
    private final Secrets secrets;
    // Some servers lose the body of a request that offers to upgrade to HTTP/2.
    private final HttpClient client = Network.current()
            .httpClient()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(Duration.ofSeconds(10))
            .build();

    HttpEndpoint(McpAddress address, String key) {
        this.address = address;
        this.key = key;
        secrets = new Secrets(address);
    }

    Secrets secrets() {
        return secrets;
    }

    HttpRequest.Builder request() {
        HttpRequest.Builder request = HttpRequest.newBuilder(address.url());
        address.headers().forEach(request::header);
        return request;
    }

    /** Follows a redirect only within the server, as many send /mcp on to /mcp/. */
    HttpAnswer send(HttpRequest.Builder request) throws IOException, InterruptedException {
        for (int redirects = 0; ; redirects++) {
            HttpRequest sent = request.build();
            HttpAnswer answer = new HttpAnswer(client.send(sent, BodyHandlers.ofInputStream()));
            Optional<URI> next = answer.status() == 307 || answer.status() == 308
                    ? answer.header("Location").flatMap(location -> withinServer(sent.uri(), location))
                    : Optional.empty();
            if (next.isEmpty() || redirects == MAX_REDIRECTS) {
                return answer;
            }
            answer.close();
            request.uri(next.get());
        }
    }

    void close() {
        client.shutdownNow();
    }

    McpFailure notMcp() {
        return new McpFailure(Kind.LOST, "its answer was not one of MCP", wrongAddress());
    }

    /** @param words what the server said */
    McpFailure refusal(int status, String words) {
        boolean isRedirect = status / 100 == 3;
        boolean isQuotable = !isRedirect && !words.isBlank() && !words.strip().startsWith("<");
        String problem = "it answered HTTP " + status
                + (isRedirect ? ", a redirect that is not followed" : "")
                + (isQuotable ? " (" + secrets.hideInError(words) + ")" : "");
        if (status >= 500) {
            return new McpFailure(Kind.LOST, problem, "Look at the server's own log, or try again later.");
        }
        String remedy = switch (status) {
            case 401, 403 ->
                "Put a valid token in %s.headers, such as Authorization: \"Bearer ...\". Laneway cannot sign in with OAuth."
                        .formatted(key);
            case 429 -> "Try again later.";
            default -> isRedirect ? "Set " + key + ".url to the address that it leads to." : wrongAddress();
        };
        return new McpFailure(Kind.REFUSED, problem, remedy);
    }

    McpFailure failureOf(Exception e) {
        if (e instanceof McpFailure failure) {
            return failure;
        }
        if (e instanceof ProxyException) {
            return new McpFailure(Kind.NOT_DELIVERED, "the proxy did not pass the request on", e.getMessage());
        }
        String detail = secrets.hideInError(
                Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName()));
        if (e instanceof SSLHandshakeException) {
            return new McpFailure(
                    Kind.NOT_DELIVERED,
                    "no secure connection could be made (" + detail + ")",
                    Network.current().remedy(address.url(), e));
        }
        String reachIt = "Check that a server runs at %s, or mend %s.url.".formatted(address, key);
        if (e instanceof ConnectException || e instanceof HttpConnectTimeoutException) {
            boolean isUnknown = Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                    .anyMatch(UnresolvedAddressException.class::isInstance);
            return new McpFailure(
                    Kind.NOT_DELIVERED, isUnknown ? "its host name is not known" : "it cannot be reached", reachIt);
        }
        return new McpFailure(Kind.LOST, "the connection failed (" + detail + ")", reachIt);
    }

    private String wrongAddress() {
        return "Set %s.url to the server's Streamable HTTP address, which usually ends in /mcp and not in /sse."
                .formatted(key);
    }

    private static Optional<URI> withinServer(URI from, String location) {
        try {
            return Optional.of(from.resolve(location))
                    .filter(to -> from.getScheme().equalsIgnoreCase(to.getScheme())
                            && from.getRawAuthority().equalsIgnoreCase(to.getRawAuthority()));
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }
}
