package dev.laneway.core.lane;

/** A request that could never start, because the holders of its lane are themselves waiting for it. */
public final class LaneDeadlockException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public LaneDeadlockException(String lane, int limit) {
        super("Every slot of the lane \"" + lane + "\" (limit " + limit
                + ") is held by work that is itself waiting for nested work, so this could never start.");
    }
}
