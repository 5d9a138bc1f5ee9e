package dev.laneway.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.core.Laneway;
import dev.laneway.core.message.Requester;
import dev.laneway.gateway.protocol.Endpoint;
import dev.laneway.gateway.terminal.Cable;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SendReconnectTest extends CommandFixture {
    private static final String SESSION = "agent:main:main";

    @Test
    void sendPrintsAnAnswerThatCameWhileItsConnectionWasLost() throws IOException {
        configure("{ messages: { queue: { mode: 'followup', debounceMs: 0 } } }");
        Laneway engine = serve(home.engine());
        Endpoint direct = Endpoint.find(home.location()).orElseThrow();
        long holding = run("send", "hold", "--json").json().path("number").asLong();
        try (Cable cable = new Cable(direct.url().getPort());
                var unused = new Endpoint(URI.create(cable.url()), direct.token()).publish(home.directory())) {
            CompletableFuture<Result> sent =
                    CompletableFuture.supplyAsync(() -> run("send", "--wait", "hello"), Thread::startVirtualThread);
            await().atMost(Duration.ofMinutes(1)).until(() -> engine.load().waitingMessages() == 1);

            cable.unplug();
            engine.cancel(holding, Requester.ADMIN);
            await().atMost(Duration.ofMinutes(1)).until(() -> engine.load().busySessions() == 0);
            cable.plugIn();

            assertThat(sent.join().out()).isEqualTo("re: hello\n");
            assertThat(engine.history(SESSION, 10))
                    .filteredOn(item -> item.text().equals("hello"))
                    .hasSize(1);
        }
    }
}
