package dev.laneway.plugins.telegram.fake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The chats, and the rules for writing to them. */
final class ChatRooms {
    private static final Set<String> SOME_ALLOWED_REACTIONS = Set.of("👀", "👍", "🤔");

    private final Map<Long, Integer> lastMessageIds = new HashMap<>();
    private final Set<String> topics = new HashSet<>();
    private final Map<Long, Long> migrations = new HashMap<>();
    private final Map<String, String> reactions = new HashMap<>();
    private final List<BotMessage> botMessages = new ArrayList<>();
    private final List<BotFile> botFiles = new ArrayList<>();
    private final Map<String, Map<String, String>> keyboards = new HashMap<>();

    /** A chat or a topic exists from its first message on. */
    synchronized int nextMessageId(long chat, long topic) {
        if (topic != 0) {
            topics.add(chat + "/" + topic);
        }
        return lastMessageIds.merge(chat, 1, Integer::sum);
    }

    synchronized void migrate(long group, long supergroup) {
        migrations.put(group, supergroup);
        lastMessageIds.putIfAbsent(supergroup, 0);
    }

    synchronized List<BotMessage> botMessages() {
        return List.copyOf(botMessages);
    }

    synchronized List<BotFile> botFiles() {
        return List.copyOf(botFiles);
    }

    /** Each button's data by its label, in order. */
    synchronized Map<String, String> keyboard(long chat, int messageId) {
        return keyboards.getOrDefault(chat + "/" + messageId, Map.of());
    }

    synchronized Optional<String> reaction(long chat, int messageId) {
        return Optional.ofNullable(reactions.get(chat + "/" + messageId));
    }

    synchronized Object send(Call call) {
        long chat = chat(call);
        long topic = topic(call, chat);
        String text = shownText(call);
        JsonNode reply = Answer.JSON.readTree(call.parameter("reply_parameters"));
        int replyTo = reply.path("message_id").asInt(0);
        if (replyTo > lastMessageIds.get(chat)) {
            if (!reply.path("allow_sending_without_reply").asBoolean(false)) {
                throw Refusal.badRequest("message to be replied not found");
            }
            replyTo = 0;
        }
        Map<String, String> keyboard = keyboard(call);
        int id = nextMessageId(chat, topic);
        keyboards.put(chat + "/" + id, keyboard);
        botMessages.add(new BotMessage(chat, id, topic, replyTo, text, call.parameter("text")));
        return Map.of("message_id", id, "date", call.time().getEpochSecond(), "chat", Map.of("id", chat), "text", text);
    }

    synchronized Object sendDocument(Call call) {
        long chat = chat(call);
        long topic = topic(call, chat);
        byte[] content = call.parameter("document").getBytes(ISO_8859_1);
        if (call.parameter("document.name").isEmpty()) {
            throw Refusal.badRequest("there is no document in the request");
        }
        if (content.length == 0) {
            throw Refusal.badRequest("file must be non-empty");
        }
        if (content.length > 50_000_000) {
            throw new Refusal(413, "Request Entity Too Large", Map.of());
        }
        botFiles.add(new BotFile(chat, topic, call.parameter("document.name"), ByteBuffer.wrap(content)));
        int id = nextMessageId(chat, topic);
        return Map.of("message_id", id, "date", call.time().getEpochSecond(), "chat", Map.of("id", chat));
    }

    /** An edit that names no keyboard takes the message's away. */
    synchronized Object edit(Call call) {
        long chat = chat(call);
        int id = Integer.parseInt(call.parameter("message_id"));
        BotMessage old = botMessages.stream()
                .filter(message -> message.chat() == chat && message.id() == id)
                .findFirst()
                .orElseThrow(() -> Refusal.badRequest("message to edit not found"));
        BotMessage edited =
                new BotMessage(chat, id, old.topic(), old.replyTo(), shownText(call), call.parameter("text"));
        Map<String, String> keyboard = keyboard(call);
        if (edited.equals(old) && keyboard.equals(keyboard(chat, id))) {
            throw Refusal.badRequest("message is not modified: the new content is the same as the current");
        }
        keyboards.put(chat + "/" + id, keyboard);
        botMessages.set(botMessages.indexOf(old), edited);
        return Map.of("message_id", id, "date", call.time().getEpochSecond(), "chat", Map.of("id", chat));
    }

    synchronized Object chatAction(Call call) {
        topic(call, chat(call));
        if (!call.parameter("action").equals("typing")) {
            throw Refusal.badRequest("wrong parameter action in request");
        }
        return true;
    }

    synchronized Object react(Call call) {
        long chat = chat(call);
        int id = Integer.parseInt(call.parameter("message_id"));
        if (id > lastMessageIds.get(chat)) {
            throw Refusal.badRequest("message to react not found");
        }
        JsonNode chosen = Answer.JSON.readTree(call.parameter("reaction"));
        String emoji = chosen.path(0).path("emoji").asString("");
        if (chosen.isEmpty()) {
            reactions.remove(chat + "/" + id);
        } else if (chosen.size() == 1 && SOME_ALLOWED_REACTIONS.contains(emoji)) {
            reactions.put(chat + "/" + id, emoji);
        } else {
            throw Refusal.badRequest("REACTION_INVALID");
        }
        return true;
    }

    private long chat(Call call) {
        long chat = Long.parseLong(call.parameter("chat_id"));
        if (migrations.containsKey(chat)) {
            throw new Refusal(
                    400,
                    "Bad Request: group chat was upgraded to a supergroup chat",
                    Map.of("migrate_to_chat_id", migrations.get(chat)));
        }
        if (!lastMessageIds.containsKey(chat)) {
            throw Refusal.badRequest("chat not found");
        }
        return chat;
    }

    private long topic(Call call, long chat) {
        String topic = call.parameter("message_thread_id");
        if (!topic.isEmpty() && !topics.contains(chat + "/" + topic)) {
            throw Refusal.badRequest("message thread not found");
        }
        return topic.isEmpty() ? 0 : Long.parseLong(topic);
    }

    private static Map<String, String> keyboard(Call call) {
        Map<String, String> buttons = new LinkedHashMap<>();
        for (JsonNode row : Answer.JSON.readTree(call.parameter("reply_markup")).path("inline_keyboard")) {
            for (JsonNode button : row) {
                String label = button.path("text").asString("");
                String data = button.path("callback_data").asString("");
                if (label.isEmpty() || data.isEmpty() || data.getBytes(UTF_8).length > 64) {
                    throw Refusal.badRequest("BUTTON_DATA_INVALID");
                }
                buttons.put(label, data);
            }
        }
        return buttons;
    }

    private static String shownText(Call call) {
        String source = call.parameter("text");
        if (source.getBytes(UTF_8).length > 32_768) {
            throw Refusal.badRequest("text is too long");
        }
        String text = switch (call.parameter("parse_mode")) {
            case "" -> source;
            case "HTML" -> TelegramHtml.shownText(source);
            default -> throw Refusal.badRequest("this fake knows no parse_mode but HTML");
        };
        if (text.isBlank()) {
            throw Refusal.badRequest("message text is empty");
        }
        if (text.codePointCount(0, text.length()) > 4096) {
            throw Refusal.badRequest("message is too long");
        }
        return text;
    }
}
