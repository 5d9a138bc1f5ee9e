package dev.laneway.sdk.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Plain HTTP, to a server that stands for the proxy and what is behind it. The acceptance tests have a real proxy. */
@Timeout(60)
class ProxiedClientTest {
    private final List<Headers> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private String address;

    /** The path is the status to answer with. */
    @BeforeEach
    void listen() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        address = "127.0.0.1:" + server.getAddress().getPort();
        server.createContext("/", exchange -> {
            try (exchange) {
                requests.add(exchange.getRequestHeaders());
                exchange.sendResponseHeaders(
                        Integer.parseInt(exchange.getRequestURI().getPath().substring(1)), -1);
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aServersOwn401ArrivesAndItsKeyIsSentBesideTheLogin() throws Exception {
        try (HttpClient client = client("me:secret@")) {
            assertThat(client.send(request("model.test/401"), BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(401);
            assertThat(client.sendAsync(request("model.test/401"), BodyHandlers.discarding())
                            .join()
                            .statusCode())
                    .isEqualTo(401);
        }

        assertThat(requests).hasSize(2).allSatisfy(headers -> {
            assertThat(headers.get("Authorization")).containsExactly("Bearer key");
            assertThat(headers.get("Proxy-Authorization")).containsExactly("Basic bWU6c2VjcmV0");
        });
    }

    @Test
    void aDirectServerGetsNoLogin() throws Exception {
        try (HttpClient client = client("me:secret@")) {
            client.send(request("model.test/200"), BodyHandlers.discarding());
            client.send(request(address + "/200"), BodyHandlers.discarding());
        }

        assertThat(requests)
                .extracting(headers -> headers.containsKey("Proxy-Authorization"))
                .containsExactly(true, false);
    }

    @Test
    void aMissingOrRefusedLoginIsNamed() {
        try (HttpClient without = client("");
                HttpClient with = client("me:secret@")) {
            assertThatThrownBy(() -> without.send(request("model.test/407"), BodyHandlers.ofInputStream()))
                    .isInstanceOf(ProxyException.class)
                    .hasMessageContainingAll("login is needed", address, "HTTP_PROXY");
            assertThatThrownBy(with.sendAsync(request("model.test/407"), BodyHandlers.ofInputStream())::join)
                    .cause()
                    .isInstanceOf(ProxyException.class)
                    .hasMessageContaining("login was refused")
                    .hasMessageNotContaining("secret");
        }
    }

    @Test
    void aProxyThatIsDownIsBlamedAndNotTheServer() {
        server.stop(0);
        try (HttpClient client = client("")) {
            assertThatThrownBy(() -> client.send(request("model.test/200"), BodyHandlers.discarding()))
                    .isInstanceOf(ProxyException.class)
                    .hasMessageContaining("Cannot connect to the proxy " + address);
        }
    }

    private HttpClient client(String login) {
        return Network.of(Map.of("HTTP_PROXY", login + address)).httpClient().build();
    }

    private static HttpRequest request(String target) {
        return HttpRequest.newBuilder(URI.create("http://" + target))
                .header("Authorization", "Bearer key")
                .build();
    }
}
