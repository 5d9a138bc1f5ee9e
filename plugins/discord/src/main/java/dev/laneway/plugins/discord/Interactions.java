package dev.laneway.plugins.discord;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import net.dv8tion.jda.api.requests.Route;
import net.dv8tion.jda.api.utils.data.DataObject;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Acknowledges slash commands and pressed buttons. The engine's reply is an ordinary message, since it may come long after
 * the interaction's token has expired. A command itself only gets a note, which nobody but its sender sees.
 */
final class Interactions {
    private static final Logger LOG = LoggerFactory.getLogger(Interactions.class);
    private static final String NOTE = "Received. If you may use the bot here, its answer follows.";
    private static final int APPLICATION_COMMAND = 2;
    private static final int MESSAGE_COMPONENT = 3;
    private static final int DEFERRED_MESSAGE = 5;
    private static final int DEFERRED_UPDATE = 6;
    private static final int EPHEMERAL = 1 << 6;

    private final DiscordRest rest;

    Interactions(DiscordRest rest) {
        this.rest = rest;
    }

    static boolean isCommandOrPress(DataObject interaction) {
        return interaction.getInt("type") == APPLICATION_COMMAND || interaction.getInt("type") == MESSAGE_COMPONENT;
    }

    /** A copy that may be stored. For a quarter of an hour, whoever has the token can post as the bot. */
    static DataObject withoutToken(DataObject interaction) {
        return DataObject.fromJson(interaction.toJson()).remove("token");
    }

    /**
     * Discord allows three seconds for this, so it waits for nothing: not for the engine, not for earlier messages.
     *
     * @return to be run once the interaction is stored, which ends a command's "thinking" line. It does not block, and a
     *     repeat does nothing.
     */
    Runnable acknowledge(DataObject interaction) {
        String token = interaction.getString("token");
        Route.CompiledRoute callback = Route.Interactions.CALLBACK.compile(interaction.getString("id"), token);
        if (interaction.getInt("type") == MESSAGE_COMPONENT) {
            Thread.startVirtualThread(() -> tell(callback, DataObject.empty().put("type", DEFERRED_UPDATE)));
            return () -> {};
        }
        Route.CompiledRoute original =
                Route.Interactions.EDIT_FOLLOWUP.compile(interaction.getString("application_id"), token, "@original");
        DataObject deferral = DataObject.empty()
                .put("type", DEFERRED_MESSAGE)
                .put("data", DataObject.empty().put("flags", EPHEMERAL));
        CompletableFuture<Boolean> acknowledged = new CompletableFuture<>();
        Thread.startVirtualThread(() -> acknowledged.complete(tell(callback, deferral)));
        AtomicBoolean answered = new AtomicBoolean();
        return () -> Thread.startVirtualThread(() -> {
            if (!answered.getAndSet(true) && acknowledged.join()) {
                tell(original, MessageWriter.withoutMentions(NOTE));
            }
        });
    }

    private boolean tell(Route.CompiledRoute route, DataObject body) {
        try {
            rest.call(route, body.toString());
            return true;
        } catch (RestException e) {
            LOG.warn("A slash command or a press could not be acknowledged. {}", e.getMessage());
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
        return false;
    }
}
