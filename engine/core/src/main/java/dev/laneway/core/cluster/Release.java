package dev.laneway.core.cluster;

/** Why a node lets go of a unit. */
public enum Release {
    /** Its next owner waits, so the unit may finish its commits, and should be quick. */
    HAND_OVER,
    /** Another node may have it already, so it stops at once and stores nothing more. */
    LOST
}
