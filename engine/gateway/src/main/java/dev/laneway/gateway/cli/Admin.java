package dev.laneway.gateway.cli;

import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.protocol.Endpoint;
import dev.laneway.gateway.protocol.Protocol;
import dev.laneway.sdk.SetupException;
import dev.laneway.store.StoreInUseException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The admin methods of a home's gateway or, if none runs, of an engine that is opened on its store and runs nothing. */
sealed interface Admin extends AutoCloseable {
    GatewayClient client();

    @Override
    void close();

    default JsonNode call(String method, Map<String, ?> parameters) {
        return client().call(method, parameters);
    }

    default JsonNode call(String method) {
        return call(method, Map.of());
    }

    /** Connects for one call. */
    static JsonNode ask(Home home, String method, Map<String, ?> parameters) {
        try (Admin admin = of(home)) {
            return admin.call(method, parameters);
        }
    }

    /** Leaves a home that has no store yet as it is. */
    static Admin of(Home home) {
        return Running.at(home)
                .orElseGet(() -> stopped(
                        home, !Files.exists(home.storeFile()) && home.database().isEmpty()));
    }

    static Admin of(Home home, boolean inMemory) {
        return Running.at(home).orElseGet(() -> stopped(home, inMemory));
    }

    private static Admin stopped(Home home, boolean inMemory) {
        LanewayBuilder builder = inMemory ? home.engineInMemory() : home.engine(Home.FAIL_AT_ONCE);
        try {
            return Stopped.over(builder.foregroundOnly().open());
        } catch (StoreInUseException taken) {
            // A gateway takes the store a moment before it listens.
            return Running.at(home)
                    .orElseThrow(() -> new SetupException(
                            home.database().isPresent()
                                    ? "No gateway of this home answers. " + taken.getMessage()
                                    : "No gateway answers, and another Laneway process is using " + home.storeFile()
                                            + ". If that is laneway chat, use its commands (/help) or leave it first.",
                            taken));
        }
    }

    record Running(GatewayClient client, String url) implements Admin {
        static Optional<Admin> at(Home home) {
            return Endpoint.find(home.location())
                    .map(endpoint -> new Running(
                            GatewayClient.connect(endpoint.url(), endpoint.token(), GatewayClient.Listener.NONE),
                            endpoint.url().toString()));
        }

        @Override
        public void close() {
            client.close();
        }
    }

    record Stopped(GatewayClient client, Protocol protocol, Laneway engine) implements Admin {
        static Stopped over(Laneway engine) {
            Protocol protocol = new Protocol(engine);
            return new Stopped(GatewayClient.inProcess(protocol, GatewayClient.Listener.NONE), protocol, engine);
        }

        @Override
        public void close() {
            client.close();
            engine.close(Duration.ZERO);
            protocol.close();
        }
    }
}
