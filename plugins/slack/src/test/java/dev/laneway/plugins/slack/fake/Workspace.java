package dev.laneway.plugins.slack.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.Attachment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The messages and files of the workspace, and the Web API's rules for them. */
final class Workspace {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final Pattern PING = Pattern.compile("<[!@]");
    private static final Pattern PLAIN_PING = Pattern.compile("@(channel|here|everyone)");

    final Map<String, ObjectNode> messages = new LinkedHashMap<>();
    final Map<String, Set<String>> reactions = new HashMap<>();
    final Map<String, Attachment> files = new HashMap<>();
    final Map<String, List<Attachment>> sharedFiles = new HashMap<>();
    private final Map<String, Call> uploads = new HashMap<>();
    private final long epoch = Instant.now().getEpochSecond();
    private int counter;

    /** Each ends in a zero, which whoever takes it for a number would lose. */
    String newTs() {
        return String.format(Locale.ROOT, "%d.%05d0", epoch, ++counter);
    }

    ObjectNode add(String channel, String thread, String user, String text) {
        ObjectNode message = JSON.createObjectNode()
                .put("type", "message")
                .put("channel", channel)
                .put("user", user)
                .put("text", text)
                .put("ts", newTs());
        if (!thread.isEmpty()) {
            ObjectNode first = find(channel, thread, "thread_not_found").put("thread_ts", thread);
            message.put("thread_ts", thread).set("parent_user_id", first.path("user"));
        }
        messages.put(message.path("ts").asString(), message);
        return message;
    }

    ObjectNode find(String channel, String ts, String error) {
        Refusal.unless(channel.matches("[CD][A-Z0-9]+"), "channel_not_found");
        ObjectNode message = messages.get(ts);
        Refusal.unless(message != null && message.path("channel").asString().equals(channel), error);
        return message;
    }

    ObjectNode post(Call call) {
        Refusal.unless(call.get("channel").matches("[CD][A-Z0-9]+"), "channel_not_found");
        Refusal.unless(call.get("text").length() <= 40_000, "msg_too_long");
        Refusal.unless(
                !call.get("text").contains("http") || call.get("unfurl_media").equals("false"), "unfurls");
        JsonNode blocks = checkContent(call, call.get("parse").equals("full"));
        return add(call.get("channel"), call.get("thread_ts"), FakeSlack.BOT, call.get("text"))
                .put("bot_id", "B1")
                .set("blocks", blocks);
    }

    ObjectNode update(Call call) {
        ObjectNode message = find(call.get("channel"), call.get("ts"), "message_not_found");
        Refusal.unless(message.has("bot_id"), "cant_update_message");
        Refusal.unless(call.get("text").getBytes(UTF_8).length <= 4000, "msg_too_long");
        JsonNode blocks = checkContent(call, !call.get("parse").equals("none"));
        if (!call.get("blocks").isEmpty()) {
            message.set("blocks", blocks);
        }
        return message.put("text", call.get("text"));
    }

    Answer react(Call call, boolean isAdding) {
        find(call.get("channel"), call.get("timestamp"), "message_not_found");
        Refusal.unless(call.get("name").matches("[a-z0-9_+-]+"), "invalid_name");
        Set<String> names = reactions.computeIfAbsent(call.get("timestamp"), ts -> new TreeSet<>());
        if (isAdding ? names.add(call.get("name")) : names.remove(call.get("name"))) {
            return Answer.ok(Map.of());
        }
        return Answer.error(isAdding ? "already_reacted" : "no_reaction");
    }

    String beginUpload(Call call) {
        Refusal.unless(!call.get("filename").isEmpty() && call.get("length").matches("[1-9]\\d*"), "invalid_arguments");
        String id = "F" + ++counter;
        uploads.put(id, call);
        return id;
    }

    void upload(String id, byte[] content) {
        Call begun = uploads.remove(id);
        Refusal.unless(begun != null && begun.get("length").equals(String.valueOf(content.length)), "bad_upload");
        files.put(id, Attachment.of(begun.get("filename"), "", content));
    }

    void completeUpload(Call call) {
        Refusal.unless(call.get("channel_id").matches("[CD][A-Z0-9]+"), "channel_not_found");
        if (!call.get("thread_ts").isEmpty()) {
            find(call.get("channel_id"), call.get("thread_ts"), "thread_not_found");
        }
        for (JsonNode file : JSON.readTree(call.get("files"))) {
            Attachment uploaded = files.remove(file.path("id").asString());
            Refusal.unless(uploaded != null, "file_not_found");
            sharedFiles
                    .computeIfAbsent(call.get("channel_id"), channel -> new ArrayList<>())
                    .add(uploaded);
        }
    }

    // Slack would take a text that pings. The fake refuses it, so that every test sees one.
    private static JsonNode checkContent(Call call, boolean findsNames) {
        checkText(call.get("text"), findsNames || call.isOn("link_names"));
        JsonNode blocks = JSON.readTree(call.get("blocks").isEmpty() ? "[]" : call.get("blocks"));
        Refusal.unless(blocks.isArray() && blocks.size() <= 50, "invalid_blocks");
        for (JsonNode block : blocks) {
            if (block.path("type").asString().equals("section")) {
                Refusal.unless(fits(block.at("/text/text"), 3000), "invalid_blocks");
                checkText(
                        block.at("/text/text").asString(),
                        !block.at("/text/verbatim").asBoolean(false));
                continue;
            }
            JsonNode buttons = block.path("elements");
            Refusal.unless(block.path("type").asString().equals("actions") && buttons.size() <= 25, "invalid_blocks");
            Set<String> ids = new HashSet<>();
            for (JsonNode button : buttons) {
                Refusal.unless(
                        button.path("type").asString().equals("button")
                                && button.at("/text/type").asString().equals("plain_text")
                                && fits(button.at("/text/text"), 75)
                                && fits(button.path("value"), 2000)
                                && ids.add(button.path("action_id").asString()),
                        "invalid_blocks");
            }
        }
        return blocks;
    }

    private static void checkText(String text, boolean findsNames) {
        Refusal.unless(!text.isEmpty(), "no_text");
        Refusal.unless(
                !PING.matcher(text).find()
                        && !(findsNames && PLAIN_PING.matcher(text).find()),
                "pings");
    }

    private static boolean fits(JsonNode text, int limit) {
        return text.isString() && !text.asString().isEmpty() && text.asString().length() <= limit;
    }
}
