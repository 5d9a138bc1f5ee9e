package dev.laneway.sdk.event;

/**
 * Hears what the engine does, once that is stored. It holds nothing up: a listener that is more than {@link #MAX_BEHIND}
 * events behind, or 16 million characters of replies, loses its oldest, and is told how many.
 *
 * <ul>
 *   <li><b>LISTEN-1</b> It takes any event, also one of a type that it does not know.
 *   <li><b>LISTEN-2</b> It takes an end whose beginning it has not heard of, and a beginning whose end never comes. A loss,
 *       a restart or a replaced jar can come between the two.
 *   <li><b>LISTEN-3</b> {@link #close} may be called twice, and before any event.
 * </ul>
 */
@FunctionalInterface
public interface Listener extends AutoCloseable {
    int MAX_BEHIND = 10_000;

    /**
     * Called on a virtual thread, for one event at a time, with each session's in order. It may block.
     *
     * @throws Exception is logged, and the next event follows
     */
    void onEvent(Event event) throws Exception;

    /** Called in place of the events that were lost. */
    default void onLost(long count) {}

    /** Called after the last event. */
    @Override
    default void close() {}
}
