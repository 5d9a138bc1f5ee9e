package dev.laneway.plugins.discord.fake;

import java.nio.ByteBuffer;

/** A file that the bot has uploaded. */
public record BotFile(String name, ByteBuffer content) {}
