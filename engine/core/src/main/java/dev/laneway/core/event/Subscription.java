package dev.laneway.core.event;

/** A listener's place in the stream of events. */
public interface Subscription extends AutoCloseable {
    /** Events published from now on do not reach the listener. */
    @Override
    void close();
}
