package dev.laneway.plugins.whatsapp.fake;

import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A message that the fake has taken from the bot.
 *
 * @param chat a person's number, also if the post named their scoped id, or the group
 */
public record BotMessage(String id, String chat, JsonNode post) {
    /** Empty for a file. */
    public String text() {
        return post.at("/text/body").asString(post.at("/interactive/body/text").asString(""));
    }

    public List<String> buttons() {
        return post.findValuesAsString("title");
    }

    String buttonId(String label) {
        return post.at("/interactive/action/buttons/" + buttons().indexOf(label))
                .required("reply")
                .required("id")
                .asString();
    }
}
