package dev.laneway.plugins.imessage;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import java.time.Duration;

/**
 * The checked values of {@code channels.imessage}.
 *
 * @param name what people in a group call the bot
 * @param pollInterval the time between two looks at the database, which is also how long a new row is left to settle
 * @param sendPatience how long a send is waited for, well within the engine's limit for a call
 */
record ImessageSettings(String command, String name, Duration pollInterval, Duration sendPatience) {
    static ImessageSettings from(Config config) {
        String name = config.getString("name").strip().replaceFirst("^@", "");
        if (name.isEmpty()) {
            throw new SetupException(
                    "channels.imessage.name must not be empty. It is what people in a group call the bot.");
        }
        return new ImessageSettings(
                config.getString("command").strip(), name, Duration.ofMillis(500), Duration.ofSeconds(40));
    }
}
