package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** What commands say about the nodes in a gateway's {@code status}. Without a cluster they say nothing. */
final class NodeReport {
    private NodeReport() {}

    static void describe(JsonNode status, Printout out) {
        out.table(
                status.path("nodes"),
                List.of("NODE", "STATE", "VERSION", "SHARDS", "ACCOUNTS"),
                node -> List.of(
                        text(node, "address") + (node.path("self").asBoolean() ? " (this one)" : ""),
                        text(node, "state"),
                        text(node, "version"),
                        joined(node.path("shards")),
                        joined(node.path("accounts"))));
        faults(status).forEach(out::paragraph);
    }

    /** For a node that is in its cluster. The store's trouble tells of one that is not. */
    static List<Finding> findings(JsonNode status) {
        JsonNode nodes = status.path("nodes");
        List<String> faults = faults(status);
        if (nodes.isEmpty() || !faults.isEmpty()) {
            return faults.stream()
                    .map(fault -> Finding.failed("cluster", fault))
                    .toList();
        }
        String shards = text(status, "shards");
        return List.of(Finding.passed(
                "cluster",
                nodes.size() == 1
                        ? "This is the only node, and it has all " + shards + " shards."
                        : nodes.size() + " nodes share " + shards
                                + " shards, and have the same plugins, agents and accounts."));
    }

    /** A sentence or two about each other node that differs from this one. */
    static List<String> differences(JsonNode status) {
        return status.path("nodes")
                .valueStream()
                .filter(node -> !node.path("differences").isEmpty())
                .map(node -> "The node " + text(node, "address") + " differs from this one. "
                        + joined(node.path("differences")))
                .toList();
    }

    private static List<String> faults(JsonNode status) {
        JsonNode nodes = status.path("nodes");
        List<String> faults = new ArrayList<>();
        nodes.valueStream()
                .filter(node -> !node.has("version"))
                .forEach(node -> faults.add("The node " + text(node, "address") + " does not answer."));
        Set<Integer> served = nodes.valueStream()
                .flatMap(node -> node.path("shards").valueStream())
                .map(JsonNode::asInt)
                .collect(Collectors.toSet());
        String unserved = IntStream.range(
                        0, nodes.isEmpty() ? 0 : status.path("shards").asInt())
                .filter(shard -> !served.contains(shard))
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(" "));
        if (!unserved.isEmpty()) {
            faults.add("These shards are on no node that answers, so their sessions wait: " + unserved + ".");
        }
        faults.addAll(differences(status));
        return faults;
    }

    private static String joined(JsonNode values) {
        return values.valueStream().map(JsonNode::asString).collect(Collectors.joining(" "));
    }
}
