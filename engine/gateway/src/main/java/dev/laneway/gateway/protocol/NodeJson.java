package dev.laneway.gateway.protocol;

import dev.laneway.core.cluster.NodeView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The protocol's {@code <node>}. One that did not answer has no version, and its lists are empty. */
record NodeJson(
        String id,
        String address,
        boolean self,
        String state,
        @Nullable String version,
        List<Integer> shards,
        List<String> accounts,
        List<String> differences) {

    static NodeJson of(NodeView node) {
        return new NodeJson(
                node.member().id(),
                node.member().address(),
                node.isSelf(),
                Wire.id(node.member().state()),
                node.hasAnswered() ? node.version() : null,
                node.shards(),
                node.accounts(),
                node.differences());
    }
}
