package dev.laneway.gateway.protocol;

/** A transport to one client. Any thread may call its methods, so none may block or call back into the protocol. */
public interface Peer {
    void send(String frame);

    /** Counts this among the client's connections. False if the client has all that it may. */
    default boolean takePlaceOf(Identity client) {
        return true;
    }

    /** The client has shown this one's token. */
    void authenticated(Identity identity);

    /** Ends the connection. The reason is short and repeats no input. */
    void end(Cause cause, String reason);

    /** Why the gateway ends a connection. */
    enum Cause {
        BROKE_PROTOCOL,
        FRAME_TOO_LARGE,
        /** The client has done nothing wrong, and should connect again. */
        RECONNECT
    }
}
