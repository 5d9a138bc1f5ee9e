package dev.laneway.gateway.protocol;

/** The gateway's side of one client's connection. */
public interface ClientConnection extends AutoCloseable {
    /**
     * Takes a piece of a frame from the client. It blocks while too many of the connection's requests are unanswered,
     * and while a large frame waits for its turn.
     */
    void receive(String piece, boolean endsFrame);

    default void receive(String frame) {
        receive(frame, true);
    }

    /** Sends no more frames. The client's messages go on. */
    @Override
    void close();
}
