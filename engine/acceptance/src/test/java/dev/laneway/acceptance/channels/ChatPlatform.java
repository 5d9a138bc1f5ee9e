package dev.laneway.acceptance.channels;

import dev.laneway.acceptance.rig.Program;
import java.io.IOException;
import java.util.List;

/** One person's direct chat with the bot, on a platform's fake. */
interface ChatPlatform extends AutoCloseable {
    String USER = "4711";

    /** The channel's id. */
    String id();

    /** Configures the channel, and lets {@link #user()} in. */
    void addTo(Program program);

    /** Called after each start, for a platform that must be told where the gateway listens. */
    default void gatewayStarted(Program program) {}

    /** The person, as {@code allowFrom} names them. */
    default String user() {
        return USER;
    }

    default boolean canEdit() {
        return true;
    }

    /** What the gateway must never print, such as the part of a token that is no public id. */
    String secret();

    /** The chat's id. */
    String chat();

    int maxLength();

    /** Waits until the bot listens, so that it cannot miss a first message. */
    void awaitBot();

    void say(String text);

    /** Sends one message with these images, as the platform's apps do. */
    void sendAlbum(String caption, List<byte[]> images);

    /** Sends one message with a file of one byte. */
    void sendFile(String caption, String name, String mediaType);

    /** The bot's messages as it wrote them, or as it last edited them. */
    List<String> texts();

    /** The requests that broke one of the platform's rules. */
    List<String> refusals();

    /** Never answers the next download. */
    Trap holdDownload();

    /** Lets one message through, and shows the next without ever confirming it. */
    Trap holdSecondConfirmation();

    void forbidNextSend();

    @Override
    void close() throws IOException;

    default String key(String name) {
        return "channels." + id() + "." + name;
    }

    /** A fault that is set, and waits for its request. */
    interface Trap {
        void awaitHit() throws InterruptedException;
    }
}
