package dev.laneway.plugins.discord.fake;

import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A request as the fake saw it.
 *
 * @param ids the variable parts of the path, of which the first is the channel if there is one
 * @param authorized whether it carried the bot's token
 */
public record Call(
        Endpoint endpoint,
        List<String> ids,
        String query,
        JsonNode body,
        List<BotFile> files,
        boolean authorized,
        Instant time) {}
