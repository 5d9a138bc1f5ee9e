package dev.laneway.core.cluster;

import java.util.List;

/**
 * A node and what lives on it.
 *
 * @param isSelf whether it is the node that was asked
 * @param hasAnswered if not, its shards and accounts are not known
 */
public record NodeView(
        Member member, boolean isSelf, boolean hasAnswered, List<Integer> shards, List<String> accounts) {}
