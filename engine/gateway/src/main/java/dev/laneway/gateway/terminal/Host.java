package dev.laneway.gateway.terminal;

import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.gateway.client.GatewayException;
import java.nio.file.Path;
import java.time.Duration;

/** Where the session runs: an engine in this process, or a gateway elsewhere. */
interface Host {
    /**
     * Makes one attempt to connect.
     *
     * @throws GatewayException of the kind {@code REFUSED} if trying again is of no use
     */
    GatewayClient dial(GatewayClient.Listener listener);

    /** For the screen's heading. */
    String name();

    /** Where the files that the agent sends are saved. */
    Path downloads();

    /** Called once the conversation listens, so that it hears all that is replayed. */
    default void start(String sessionKey) {}

    /** Called when the user leaves. */
    default void stop(Duration grace) {}

    /** Whether {@link #stop} ends the runs. If not, they go on. */
    boolean stopsWithUs();
}
