package dev.laneway.plugins.whatsapp.fake;

import static dev.laneway.plugins.whatsapp.fake.Refusal.require;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The form that a body for {@code /messages} must have. A member that Meta does not know is refused too. */
final class PostRules {
    private PostRules() {}

    static void check(JsonNode post) {
        require(post.path("messaging_product").asString("").equals("whatsapp"), "messaging_product is required");
        if (post.has("status")) {
            only(post, "messaging_product", "status", "message_id", "typing_indicator");
            require(text(post, "status", 4).equals("read"), "status must be read");
            require(text(post.path("typing_indicator"), "type", 4).equals("text"), "The indicator must be text");
            return;
        }
        String type = text(post, "type", 20);
        only(
                post,
                "messaging_product",
                "recipient_type",
                "to",
                "recipient",
                "type",
                type,
                "context",
                "biz_opaque_callback_data");
        require(post.path("biz_opaque_callback_data").asString("").length() <= 512, "The callback data is too long");
        checkRecipient(post, type);
        JsonNode content = post.path(type);
        switch (type) {
            case "text" -> {
                only(content, "body", "preview_url");
                text(content, "body", 4096);
            }
            case "image" -> only(content, "id", "caption");
            case "document" -> {
                only(content, "id", "caption", "filename");
                text(content, "filename", 240);
            }
            case "reaction" -> {
                only(content, "message_id", "emoji");
                String emoji = content.required("emoji").asString();
                require(emoji.codePoints().allMatch(Character::isEmoji), "A reaction must be an emoji");
            }
            case "interactive" -> checkButtons(content);
            default -> throw new Refusal("The type " + type + " is unknown");
        }
    }

    private static void checkRecipient(JsonNode post, String type) {
        String kind = post.path("recipient_type").asString("individual");
        if (kind.equals("group")) {
            require(text(post, "to", 200).equals(FakeWhatsapp.GROUP), "There is no such group");
            require(Set.of("text", "image", "document").contains(type), "A group takes no " + type);
        } else {
            require(kind.equals("individual"), "recipient_type is unknown");
            require(
                    post.has("to")
                            ? text(post, "to", 16).matches("\\+?\\d{7,15}")
                            : text(post, "recipient", 131).matches("[A-Z]{2}\\.[A-Za-z0-9]+"),
                    "to takes a number, and recipient a scoped id");
        }
    }

    private static void checkButtons(JsonNode content) {
        only(content, "type", "body", "action");
        require(text(content, "type", 20).equals("button"), "The interactive type is unknown");
        text(content.path("body"), "text", 1024);
        JsonNode buttons = content.at("/action/buttons");
        require(!buttons.isEmpty() && buttons.size() <= 3, "There must be one to three buttons");
        Set<String> seen = new HashSet<>();
        for (JsonNode button : buttons) {
            require(text(button, "type", 5).equals("reply"), "A button's type must be reply");
            require(seen.add("id " + text(button.path("reply"), "id", 256)), "Duplicate button id");
            require(seen.add("title " + text(button.path("reply"), "title", 20)), "Duplicate button title");
        }
    }

    private static String text(JsonNode parent, String name, int limit) {
        require(parent.path(name).isString(), name + " must be a text");
        String text = parent.path(name).asString();
        require(!text.isBlank() && text.length() <= limit, name + " must have 1 to " + limit + " characters");
        return text;
    }

    private static void only(JsonNode json, String... names) {
        require(json.isObject() && List.of(names).containsAll(json.propertyNames()), "Unexpected key in " + json);
    }
}
