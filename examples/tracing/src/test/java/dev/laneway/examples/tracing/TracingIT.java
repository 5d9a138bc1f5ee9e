package dev.laneway.examples.tracing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testgateway.TestGateway;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class TracingIT {
    private final List<Span> spans = new CopyOnWriteArrayList<>();

    @Test
    void aCollectorGetsTheSpansOfARunAndNoText() throws Exception {
        HttpServer collector = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/v1/traces", this::collect);
        collector.start();
        try (TestGateway gateway = TestGateway.builder()
                .jar(Path.of(System.getProperty("plugin.jar")))
                .config("{ plugins: { tracing: { endpoint: 'http://localhost:%d/v1/traces' } } }"
                        .formatted(collector.getAddress().getPort()))
                .runtime("echo", turn -> {
                    turn.toolCall("search").close();
                    return RunResult.answer(turn.prompt());
                })
                .start()) {
            gateway.send("a private word");
            await().atMost(Duration.ofMinutes(1)).until(() -> spans.size() == 2);
        } finally {
            collector.stop(0);
        }
        assertThat(spans).extracting(Span::getName).containsExactly("tool search", "run echo");
        assertThat(spans.getFirst().getParentSpanId()).isEqualTo(spans.getLast().getSpanId());
        assertThat(spans.toString()).contains("answered").doesNotContain("private");
    }

    private void collect(HttpExchange exchange) throws IOException {
        try (exchange) {
            ExportTraceServiceRequest.parseFrom(exchange.getRequestBody()).getResourceSpansList().stream()
                    .flatMap(resource -> resource.getScopeSpansList().stream())
                    .forEach(scope -> spans.addAll(scope.getSpansList()));
            exchange.sendResponseHeaders(200, -1);
        }
    }
}
