package dev.laneway.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class NodeReportTest {
    @Test
    void aGatewayWithoutAClusterHasNoFinding() {
        assertThat(findings("{}")).isEmpty();
    }

    @Test
    void aNodeThatDoesNotAnswerFailsWithItsShards() {
        assertThat(findings("""
                {"shards": 3, "nodes": [{"address": "a:1", "version": "1", "shards": [1], "differences": []},
                                        {"address": "b:1", "shards": [], "differences": []}]}"""))
                .containsExactly(
                        Finding.failed("cluster", "The node b:1 does not answer."),
                        Finding.failed(
                                "cluster", "These shards are on no node that answers, so their sessions wait: 0 2."));
    }

    private static List<Finding> findings(String status) {
        return NodeReport.findings(JsonMapper.shared().readTree(status));
    }
}
