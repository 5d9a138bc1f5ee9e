package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.rig.Program;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** Many people's direct chats with the bot, on a platform's fake. Chats are numbered from 1. */
interface Chats extends AutoCloseable {
    /** The channel's id. */
    String channel();

    /** Configures the channel, and lets everybody in. */
    void addTo(Program program);

    /** Sets a key of the plugin to one of two values that work alike, so that a reload restarts the account. */
    void vary(Program program, boolean other);

    /** Called after each start, for a platform that must be told where the gateway listens. */
    default void gatewayStarted(Program program) {}

    /** Called after each kill, before anybody writes again. */
    default void gatewayKilled() {}

    /** Must not wait for the gateway, which may be down. The platform delivers the message when it can. */
    void send(int chat, String text);

    default boolean carriesFiles() {
        return true;
    }

    /** As {@link #send}, with a PNG. */
    void sendPicture(int chat, String caption, byte[] picture);

    /** Whether the gateway has taken every message. Ask only while no kill or reload is to come. */
    boolean isAllConfirmed();

    /** The labels that the gateway has not kept, where the channel's page says that a crash can lose them. */
    default List<String> lostAsDocumented(Predicate<String> isKept) {
        return List.of();
    }

    /** The bot's messages, in order. */
    List<String> texts(int chat);

    /** The bot's files, in order. */
    List<ShownFile> files(int chat);

    /** The requests that broke one of the platform's rules. */
    List<String> refusals();

    @Override
    void close() throws IOException;
}
