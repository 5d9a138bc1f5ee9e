package dev.laneway.core.store;

/**
 * The right to commit for a shard, until its number is raised.
 *
 * @param lastCommit the sequence number of the shard's last commit before this epoch; zero if there was none
 */
public record Epoch(int shard, long number, long lastCommit) {}
