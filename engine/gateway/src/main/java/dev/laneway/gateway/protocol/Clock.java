package dev.laneway.gateway.protocol;

/** The protocol's time, which a test can move. */
interface Clock {
    /** Milliseconds on a clock that never jumps. */
    long now();

    /** Milliseconds since the epoch. */
    long wallClock();

    /** Runs the action after the delay, on a thread that all timers share. */
    Timer after(long delayMs, Runnable action);

    /** A pending action. */
    interface Timer {
        Timer NONE = () -> {};

        void cancel();
    }
}
