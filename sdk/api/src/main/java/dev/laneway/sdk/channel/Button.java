package dev.laneway.sdk.channel;

/**
 * One answer to a question.
 *
 * @param label at most 20 characters of plain text
 * @param command at most 40 ASCII characters. A press is handed over as an addressed message with this text, from whoever
 *     pressed, under an id of its own.
 */
public record Button(String label, String command) {}
