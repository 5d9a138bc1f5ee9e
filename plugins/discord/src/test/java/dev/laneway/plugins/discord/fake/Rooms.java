package dev.laneway.plugins.discord.fake;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The channels with their history, and the rules for writing to them. */
final class Rooms {
    private static final Duration NONCE_WINDOW = Duration.ofMinutes(3);
    private static final Pattern PING = Pattern.compile("@everyone|@here|<@[!&]?\\d+>");

    private final AtomicLong lastId = new AtomicLong(FakeDiscord.idAt(Instant.now()));
    private final Map<String, ObjectNode> channels = new HashMap<>();
    private final List<ObjectNode> messages = new ArrayList<>();
    private final Set<String> deleted = new HashSet<>();
    private final Map<String, Nonce> nonces = new HashMap<>();
    private final Map<String, Set<String>> reactions = new HashMap<>();
    private final Map<String, List<BotFile>> files = new HashMap<>();
    private final List<String> pings = new CopyOnWriteArrayList<>();

    String nextId() {
        return Long.toString(lastId.addAndGet(4096));
    }

    synchronized void addChannel(ObjectNode channel) {
        channels.putIfAbsent(channel.get("id").asString(), channel);
    }

    synchronized void deleteChannel(String id) {
        channels.remove(id);
    }

    synchronized ObjectNode channel(String id) {
        Refusal.unless(channels.containsKey(id), 404, 10003, "Unknown Channel");
        return channels.get(id);
    }

    synchronized ObjectNode add(ObjectNode message) {
        messages.add(message.put("id", nextId()));
        return message.deepCopy();
    }

    synchronized ObjectNode message(String channelId, String id) {
        Optional<ObjectNode> message = find(channelId, id);
        Refusal.unless(message.isPresent(), 404, 10008, "Unknown Message");
        return message.orElseThrow();
    }

    synchronized List<BotMessage> botMessages(String channelId) {
        return in(channelId)
                .filter(message -> message.at("/author/id").asString().equals(FakeDiscord.BOT_ID))
                .filter(message -> !message.get("content").asString().isEmpty())
                .map(message -> new BotMessage(
                        message.get("id").asString(),
                        message.at("/message_reference/message_id").asString(""),
                        message.get("content").asString()))
                .toList();
    }

    synchronized List<BotFile> botFiles(String channelId) {
        return List.copyOf(files.getOrDefault(channelId, List.of()));
    }

    synchronized void delete(String channelId, String id) {
        messages.remove(message(channelId, id));
        deleted.add(id);
    }

    /** Each button's custom id by its label, in order. */
    synchronized Map<String, String> buttons(String channelId, String id) {
        Map<String, String> buttons = new LinkedHashMap<>();
        for (JsonNode row : message(channelId, id).path("components")) {
            row.path("components")
                    .forEach(button -> buttons.put(
                            button.get("label").asString(),
                            button.get("custom_id").asString()));
        }
        return buttons;
    }

    /** The oldest messages after the given one, newest first. */
    synchronized List<ObjectNode> history(Call call) {
        Matcher query = Pattern.compile("after=(\\d+)&limit=(\\d+)").matcher(call.query());
        Refusal.unless(query.matches() && Integer.parseInt(query.group(2)) <= 100, 400, 50035, "Invalid Form Body");
        return in(channel(call.ids().getFirst()).get("id").asString())
                .filter(message -> Long.parseLong(message.get("id").asString()) > Long.parseLong(query.group(1)))
                .limit(Integer.parseInt(query.group(2)))
                .map(ObjectNode::deepCopy)
                .toList()
                .reversed();
    }

    synchronized ObjectNode create(Call call) {
        String channelId = channel(call.ids().getFirst()).get("id").asString();
        String nonce = call.body().path("nonce").asString("");
        Refusal.unless(nonce.length() <= 25, 400, 50035, "Invalid Form Body: nonce");
        Nonce earlier = nonces.get(nonce);
        if (call.body().path("enforce_nonce").asBoolean(false)
                && earlier != null
                && earlier.time().plus(NONCE_WINDOW).isAfter(call.time())) {
            return earlier.message();
        }
        ObjectNode message = Payloads.message(channelId, Payloads.bot());
        JsonNode reference = call.body().path("message_reference");
        if (!reference.isMissingNode()) {
            String target = reference.path("message_id").asString("");
            boolean found = find(channelId, target).isPresent();
            boolean optional = !reference.path("fail_if_not_exists").asBoolean(true);
            Refusal.unless(target.matches("\\d+") && (found || optional), 400, 50035, "Invalid Form Body: reference");
            if (found) {
                message.putObject("message_reference").put("message_id", target).put("channel_id", channelId);
            }
        }
        setButtons(message, call.body());
        boolean onlyFiles = !call.files().isEmpty() && !call.body().has("content");
        ObjectNode created = add(message.put("content", onlyFiles ? "" : content(call.body())));
        files.computeIfAbsent(channelId, id -> new ArrayList<>()).addAll(call.files());
        if (!nonce.isEmpty()) {
            nonces.put(nonce, new Nonce(created, call.time()));
        }
        return created;
    }

    synchronized ObjectNode edit(Call call) {
        ObjectNode message = message(call.ids().get(0), call.ids().get(1));
        Refusal.unless(
                message.at("/author/id").asString().equals(FakeDiscord.BOT_ID),
                403,
                50005,
                "Cannot edit a message authored by another user");
        setButtons(message, call.body());
        return message.put("content", content(call.body())).deepCopy();
    }

    /** False for a deleted message. That breaks no rule, since a deletion can overtake any request. */
    synchronized boolean react(Call call) {
        if (deleted.contains(call.ids().get(1))) {
            return false;
        }
        String id = message(call.ids().get(0), call.ids().get(1)).get("id").asString();
        Set<String> present = reactions.computeIfAbsent(id, key -> new HashSet<>());
        if (call.endpoint() == Endpoint.ADD_REACTION) {
            present.add(call.ids().get(2));
        } else {
            present.remove(call.ids().get(2));
        }
        return true;
    }

    synchronized Set<String> reactions(String messageId) {
        return Set.copyOf(reactions.getOrDefault(messageId, Set.of()));
    }

    List<String> pings() {
        return List.copyOf(pings);
    }

    /** Without allowed_mentions, Discord notifies everybody whom a create or an edit mentions. */
    String content(JsonNode body) {
        String content = body.path("content").asString("");
        Refusal.unless(!content.isBlank(), 400, 50006, "Cannot send an empty message");
        Refusal.unless(content.codePointCount(0, content.length()) <= 2000, 400, 50035, "Invalid Form Body: content");
        if (!body.hasNonNull("allowed_mentions")
                || !body.at("/allowed_mentions/parse").isEmpty()) {
            PING.matcher(content).results().forEach(mention -> pings.add(mention.group()));
        }
        return content;
    }

    /** Up to five rows of one to five buttons, each with a custom id of its own. An edit that names none keeps them. */
    private static void setButtons(ObjectNode message, JsonNode body) {
        Set<String> ids = new HashSet<>();
        boolean valid = body.path("components").size() <= 5;
        for (JsonNode row : body.path("components")) {
            int count = row.path("components").size();
            valid &= row.path("type").asInt(0) == 1 && count >= 1 && count <= 5;
            for (JsonNode button : row.path("components")) {
                String id = button.path("custom_id").asString("");
                valid &= button.path("type").asInt(0) == 2
                        && Set.of(1, 2, 3, 4).contains(button.path("style").asInt(0))
                        && button.path("label").asString("").matches(".{1,80}")
                        && id.matches(".{1,100}")
                        && ids.add(id);
            }
        }
        Refusal.unless(valid, 400, 50035, "Invalid Form Body: components");
        if (body.has("components")) {
            message.set("components", body.get("components"));
        }
    }

    private Optional<ObjectNode> find(String channelId, String id) {
        return in(channelId)
                .filter(message -> message.get("id").asString().equals(id))
                .findFirst();
    }

    private Stream<ObjectNode> in(String channelId) {
        return messages.stream()
                .filter(message -> message.get("channel_id").asString().equals(channelId));
    }

    private record Nonce(ObjectNode message, Instant time) {}
}
