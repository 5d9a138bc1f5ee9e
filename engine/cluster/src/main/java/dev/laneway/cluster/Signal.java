package dev.laneway.cluster;

/** What Laneway's own actors send from node to node. */
sealed interface Signal permits Signal.Locate, Signal.Located, Frame {
    /** Goes through Cluster Sharding to a unit, and starts it if it has no home. */
    record Locate(String unit) implements Signal {}

    /**
     * The answer of a unit that is ready for calls. Its sender is the {@link Responder} that takes them.
     *
     * @param tenure tells this stay of the unit on the node from every other
     */
    record Located(String unit, String node, long tenure) implements Signal {}
}
