package dev.laneway.plugins.telegram.fake;

import java.nio.ByteBuffer;

/**
 * A file that the bot has sent.
 *
 * @param topic zero outside a topic
 */
public record BotFile(long chat, long topic, String name, ByteBuffer content) {}
