package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.rig.Program;
import java.io.IOException;
import java.util.List;

/** Many people's direct chats with the bot, on a platform's fake. Chats are numbered from 1. */
interface Chats extends AutoCloseable {
    /** Configures the channel, and lets everybody in. */
    void addTo(Program program);

    /** Called after each start, for a platform that must be told where the gateway listens. */
    default void gatewayStarted(Program program) {}

    /** Must not wait for the gateway, which may be down. The platform delivers the message when it can. */
    void send(int chat, String text);

    /** Whether the gateway has taken every message, so that the platform has nothing left to deliver. */
    boolean isAllConfirmed();

    /**
     * For a platform that takes a message for delivered before the gateway has it: the texts that each connection was given,
     * in order. A kill may lose the last ones of its connection, and no others.
     */
    default List<List<String>> confirmedInAdvance() {
        return List.of();
    }

    /** The bot's messages, in order. */
    List<String> texts(int chat);

    /** The requests that broke one of the platform's rules. */
    List<String> refusals();

    @Override
    void close() throws IOException;
}
