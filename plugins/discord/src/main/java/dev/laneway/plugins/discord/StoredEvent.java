package dev.laneway.plugins.discord;

import dev.laneway.sdk.channel.InboxEvent;
import net.dv8tion.jda.api.utils.data.DataObject;
import org.jspecify.annotations.Nullable;

/**
 * An event as the inbox holds it, with all that reading it would otherwise have to ask Discord or the session. Later
 * versions must be able to read this.
 *
 * @param bot the id of the bot that got it
 * @param botRole the bot's own role in that server
 * @param data as Discord sent it
 */
record StoredEvent(Kind kind, String bot, @Nullable String botRole, Place place, DataObject data) {
    static StoredEvent of(InboxEvent event) {
        DataObject stored = DataObject.fromJson(event.payload());
        return new StoredEvent(
                Kind.valueOf(stored.getString("kind")),
                stored.getString("bot"),
                stored.getString("botRole", null),
                new Place(stored.getString("guild", null), stored.getString("chat"), stored.getString("thread", null)),
                stored.getObject("data"));
    }

    InboxEvent inLine() {
        DataObject stored = DataObject.empty()
                .put("kind", kind.name())
                .put("bot", bot)
                .put("botRole", botRole)
                .put("guild", place.guild())
                .put("chat", place.chat())
                .put("thread", place.thread())
                .put("data", data);
        return new InboxEvent(place.thread() != null ? place.thread() : place.chat(), stored.toString());
    }

    enum Kind {
        MESSAGE,
        EDIT,
        DELETION,
        INTERACTION
    }
}
