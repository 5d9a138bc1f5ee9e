package dev.laneway.core.api;

/** How much there is to do. */
public record Load(int busySessions, int liveRuns, long waitingMessages) {
    public Load plus(Load other) {
        return new Load(
                busySessions + other.busySessions, liveRuns + other.liveRuns, waitingMessages + other.waitingMessages);
    }
}
