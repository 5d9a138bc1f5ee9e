package dev.laneway.acceptance.cluster;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Nodes;
import dev.laneway.acceptance.rig.Program;
import dev.laneway.postgres.testing.LocalPostgres;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("e2e")
@Timeout(400)
class RollingChangeTest {
    @Test
    void nodesThatDifferRunAndSaySoUntilBothAreReloaded(@TempDir Path homes) throws IOException, InterruptedException {
        try (Nodes nodes = new Nodes(homes, LocalPostgres.shared().newDatabase(), 2)) {
            Program first = nodes.get(1);
            Program second = nodes.get(2);
            nodes.each(node -> node.set("agents.defaults.runtime", "demo"));
            first.set("agents.entries.helper.runtime", "demo");
            nodes.serve();
            String token = tokenOf(first);
            assertThat(tokenOf(second)).isEqualTo(token);

            eventually(() -> assertThat(first.output()).contains("It lacks the agent helper."));
            eventually(() -> assertThat(second.output()).contains("It has the agent helper, which this node lacks."));
            assertThat(metrics(second, token))
                    .contains("laneway_cluster_nodes_differing 1.0", "laneway_cluster_nodes{state=\"up\"} 2.0")
                    .contains("laneway_lane_limit{lane=\"main\"} 4.0");
            Program.Launch doctor = second.launch("doctor");
            assertThat(doctor.awaitExit()).isEqualTo(1);
            assertThat(doctor.output())
                    .containsPattern("FAIL +cluster +The node 127.0.0.1:" + nodes.port(1) + " differs");

            second.set("agents.entries.helper.runtime", "demo");
            second.set("channels.http.clients.shop.token", "the-token-of-the-shop");
            first.set("channels.http.clients.shop.token", "the-token-of-the-shop");
            Files.delete(second.home().resolve("admin-token"));
            assertThat(second.run("reload"))
                    .contains("Only this node", "It lacks the account http.")
                    .doesNotContain("helper, which", "no node that");
            assertThat(first.run("reload")).doesNotContain("differs");

            assertThat(tokenOf(first)).isEqualTo(tokenOf(second)).isNotEqualTo(token);
            eventually(
                    () -> assertThat(metrics(first, tokenOf(second))).contains("laneway_cluster_nodes_differing 0.0"));
            assertThat(first.output() + second.output()).doesNotContain(token, tokenOf(first), LocalPostgres.PASSWORD);
        }
    }

    @Test
    void theClustersLibrariesAreNotOnTheClassPath() {
        Path lib = Path.of(System.getProperty("laneway.checkout"), "engine/gateway/target/laneway/lib");

        assertThat(lib).isDirectoryNotContaining("regex:.*/(pekko|scala|laneway-cluster)[^/]*");
        assertThat(lib.resolve("cluster")).isDirectoryContaining("regex:.*/pekko[^/]*");
    }

    private static String tokenOf(Program node) throws IOException {
        return Files.readString(node.home().resolve("admin-token")).strip();
    }

    private static String metrics(Program node, String token) throws IOException, InterruptedException {
        try (HttpClient http = HttpClient.newHttpClient()) {
            HttpRequest request = HttpRequest.newBuilder(node.address("/metrics"))
                    .header("Authorization", "Bearer " + token)
                    .build();
            return http.send(request, HttpResponse.BodyHandlers.ofString()).body();
        }
    }
}
