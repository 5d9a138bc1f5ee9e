package dev.laneway.acceptance.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Cuts connections inside a {@link Namespace}, with nftables. A cut connection loses its packets both ways, and neither end is
 * told. All nodes share one address, so each runs under a group id of its own, by which the connections that it opens are marked.
 */
public final class Partitions {
    private static final int FIRST_GROUP = 64_000;

    /** Must come before the nodes start. */
    public Partitions(Nodes nodes) throws IOException, InterruptedException {
        assertThat(Namespace.isInside())
                .as("only a network of the test's own may be changed")
                .isTrue();
        StringBuilder rules = new StringBuilder("""
                add table inet faults
                add chain inet faults marks { type filter hook output priority 0; }
                add chain inet faults cuts { type filter hook input priority 0; }
                """);
        for (int node : nodes.numbers()) {
            nodes.get(node).through("setpriv", "--clear-groups", "--regid", Integer.toString(FIRST_GROUP + node));
            rules.append("add rule inet faults marks meta skgid %d ct state new ct mark set %d\n"
                    .formatted(FIRST_GROUP + node, node));
        }
        apply(rules.toString());
    }

    /** The connections that a node has opened, or will open, to a port. */
    public record Link(int node, int port) {}

    /** Cuts them all at one moment. */
    public void cut(List<Link> links) throws IOException, InterruptedException {
        StringBuilder rules = new StringBuilder();
        for (Link link : links) {
            rules.append("add rule inet faults cuts ct mark %d meta l4proto tcp ct original proto-dst %d drop\n"
                    .formatted(link.node, link.port));
        }
        apply(rules.toString());
    }

    public void mend() throws IOException, InterruptedException {
        apply("flush chain inet faults cuts\n");
    }

    private static void apply(String rules) throws IOException, InterruptedException {
        Process nft =
                new ProcessBuilder("nft", "-f", "-").redirectErrorStream(true).start();
        try (OutputStream in = nft.getOutputStream()) {
            in.write(rules.getBytes(UTF_8));
        }
        String output = new String(nft.getInputStream().readAllBytes(), UTF_8);
        assertThat(nft.waitFor()).as(output).isZero();
    }
}
