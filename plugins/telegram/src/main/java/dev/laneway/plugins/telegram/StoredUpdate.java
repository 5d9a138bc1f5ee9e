package dev.laneway.plugins.telegram;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.pengrad.telegrambot.model.Update;
import com.pengrad.telegrambot.utility.BotUtils;
import dev.laneway.sdk.channel.InboxEvent;
import org.jspecify.annotations.Nullable;

/**
 * An update as the inbox holds it, with what was known only when it came. Later versions must be able to read this.
 *
 * @param bot the id of the bot that got it
 * @param paste the number of the first part, if the message is a part of a long paste
 * @param json as Telegram sent it
 */
record StoredUpdate(String bot, @Nullable Integer paste, JsonObject json) {
    static StoredUpdate of(InboxEvent event) {
        JsonObject stored = JsonParser.parseString(event.payload()).getAsJsonObject();
        return new StoredUpdate(
                stored.get("bot").getAsString(),
                stored.has("paste") ? stored.get("paste").getAsInt() : null,
                stored.getAsJsonObject("update"));
    }

    InboxEvent inLine(String chat) {
        JsonObject stored = new JsonObject();
        stored.addProperty("bot", bot);
        if (paste != null) {
            stored.addProperty("paste", paste);
        }
        stored.add("update", json);
        return new InboxEvent(chat, stored.toString());
    }

    Update read() {
        return BotUtils.GSON.fromJson(json, Update.class);
    }
}
