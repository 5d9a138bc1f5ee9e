package dev.laneway.gateway.server;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A gateway on a free port, with an admin and the owners ana, ben and one who is merely called "admin". */
final class TestGateway implements AfterEachCallback {
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static final String CONFIG = """
            gateway.port = 0
            gateway.auth { token = root-token, clients { ana.token = ana-token, ben.token = ben-token, admin.token = admin-token } }
            messages.queue.debounceMs = 0
            """;

    final ScriptedAgent agent = new ScriptedAgent();
    volatile boolean diskFull;
    volatile boolean messagesUnreadable;
    private final Store store = new MemoryStore();
    private final List<TestClient> clients = new ArrayList<>();
    private @Nullable Gateway gateway;
    private @Nullable Laneway engine;

    void start(Path home) {
        start(home, "", builder -> {});
    }

    /** Each start finds what the one before it stored. */
    void start(Path home, String config, Consumer<LanewayBuilder> more) {
        LanewayBuilder builder = Laneway.builder()
                .config(ConfigFactory.parseString(CONFIG + config))
                .localChannel("webchat")
                .runtime(agent)
                .store(this::lastingStore);
        more.accept(builder);
        engine = builder.open();
        gateway = Gateway.start(engine, home, null);
    }

    private Store lastingStore() {
        return (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                    if (diskFull && method.getName().equals("commit")) {
                        throw new StoreException("The disk is full.", null);
                    }
                    if (messagesUnreadable && method.getName().equals("message")) {
                        throw new StoreException("The database is away.", null);
                    }
                    try {
                        return method.getName().equals("close") ? null : method.invoke(store, arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                });
    }

    Gateway running() {
        return requireNonNull(gateway);
    }

    Laneway engine() {
        return requireNonNull(engine);
    }

    /** Connected, with no handshake yet. */
    TestClient stranger() {
        TestClient client = new TestClient(HTTP.newWebSocketBuilder(), running().url());
        clients.add(client);
        return client;
    }

    TestClient admin() {
        return client("root");
    }

    TestClient client(String name) {
        TestClient client = stranger();
        assertThat(client.connect(name + "-token").path("ok").asBoolean()).isTrue();
        return client;
    }

    HttpResponse<String> get(String path, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(running().page().resolve(path));
        return HTTP.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    @Override
    public void afterEach(ExtensionContext context) {
        clients.forEach(TestClient::drop);
        if (gateway != null) {
            gateway.close(Duration.ZERO);
        }
    }
}
