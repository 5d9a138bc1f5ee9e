package dev.laneway.gateway.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class HttpTest {
    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    @BeforeEach
    void start(@TempDir Path home) {
        gateway.start(home);
    }

    @Test
    void healthNeedsNoTokenAndMetricsNeedTheAdmins() throws Exception {
        assertThat(gateway.get("/healthz").body()).isEqualTo("{\"ok\":true}\n");
        assertThat(gateway.get("/metrics").statusCode()).isEqualTo(401);
        assertThat(gateway.get("/metrics?token=root-token").statusCode()).isEqualTo(401);
        assertThat(gateway.get("/metrics", "Authorization", "Bearer wrong").statusCode())
                .isEqualTo(401);
        assertThat(gateway.get("/metrics", "Authorization", "Bearer ana-token").statusCode())
                .isEqualTo(403);
        assertThat(gateway.get("/metrics", "Authorization", "Bearer root-token").statusCode())
                .isEqualTo(200);
    }

    @Test
    void thePageComesWithAPolicyThatAllowsNothingInline() throws Exception {
        HttpResponse<String> page = gateway.get("/");

        assertThat(page.body()).contains("<title>");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'")
                .doesNotContain("unsafe");
        for (String library : List.of("preact.js", "preact-hooks.js", "marked.js", "dompurify.js", "uplot.js")) {
            assertThat(page.body()).contains("./lib/" + library);
            assertThat(gateway.get("/lib/" + library).body()).contains("export");
        }
        assertThat(gateway.get("/main.js").headers().firstValue("Content-Type").orElseThrow())
                .startsWith("text/javascript");
    }

    @Test
    void nothingElseOfTheJarIsServed() throws Exception {
        for (String path :
                List.of("/missing.js", "/chat", "/%2e%2e/Main.class", "/..%2f..%2f..%2f..%2freference.conf")) {
            assertThat(gateway.get(path).statusCode()).as(path).isIn(400, 404);
        }
    }
}
