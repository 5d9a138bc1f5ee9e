package dev.laneway.core.cluster;

/**
 * A node of a cluster.
 *
 * @param id its identity, under which it claims units in the store
 * @param address the host and the port at which other nodes reach it
 */
public record Member(String id, String address, State state) {
    /** How a node stands, as another sees it. */
    public enum State {
        JOINING,
        UP,
        LEAVING,
        UNREACHABLE
    }
}
