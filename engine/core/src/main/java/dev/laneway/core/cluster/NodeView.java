package dev.laneway.core.cluster;

import java.util.List;

/**
 * A node and what lives on it.
 *
 * @param isSelf whether it is the node that was asked
 * @param hasAnswered if not, all that follows is empty
 * @param version Laneway's
 * @param differences a sentence for each plugin, agent or account in which it differs from the node that was asked
 */
public record NodeView(
        Member member,
        boolean isSelf,
        boolean hasAnswered,
        String version,
        List<Integer> shards,
        List<String> accounts,
        List<String> differences) {}
