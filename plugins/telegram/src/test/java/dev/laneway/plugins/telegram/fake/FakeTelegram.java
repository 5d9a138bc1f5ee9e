package dev.laneway.plugins.telegram.fake;

import static java.util.Objects.requireNonNull;

import dev.laneway.testkit.Fault;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One bot on a Bot API server that enforces the documented rules on offsets, conflicts, lengths, markup, topics,
 * files, buttons and webhooks. Give the plugin {@link #TOKEN} and {@link #apiUrl()}.
 */
public final class FakeTelegram implements AutoCloseable {
    public static final long BOT_ID = 7_000_000_001L;
    public static final String BOT_NAME = "laneway_bot";
    public static final String SECRET = "fake-secret_ofThisLoopbackBot";
    public static final String TOKEN = BOT_ID + ":" + SECRET;
    public static final String CONFLICT = "Conflict: terminated by other getUpdates request";

    static final Map<String, Object> BOT =
            Map.of("id", BOT_ID, "is_bot", true, "first_name", "Laneway", "username", BOT_NAME);

    private static final Pattern PATH = Pattern.compile("(/file)?/bot([^/]+)/(.+)");

    private final UpdateQueue updates = new UpdateQueue();
    private final ChatRooms rooms = new ChatRooms();
    private final Map<String, byte[]> files = new ConcurrentHashMap<>();
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final List<String> refusals = new CopyOnWriteArrayList<>();
    private final List<Fault<Call, Answer>> faults = new CopyOnWriteArrayList<>();
    private final Map<String, ObjectNode> posted = new ConcurrentHashMap<>();
    private final Set<String> unansweredPresses = ConcurrentHashMap.newKeySet();
    private final AtomicLong presses = new AtomicLong(4_000_000_000_000_000_000L);
    private final Webhook webhook = new Webhook(updates);
    private final LoopbackServer server;
    private volatile List<String> menu = List.of();

    public FakeTelegram() throws IOException {
        server = new LoopbackServer(this::handle);
    }

    public String apiUrl() {
        return "http://127.0.0.1:" + server.port();
    }

    /** Begins a message in a user's private chat, which has the user's id. */
    public Post direct(long user) {
        return new Post(this, user, user);
    }

    /** Begins a message in a group. Its id is negative, and that of a supergroup begins with -100. */
    public Post group(long chat, long user) {
        return new Post(this, chat, user);
    }

    /** Queues any JSON object as an update, under the next update id. */
    public void rawUpdate(String json) {
        updates.add((ObjectNode) Answer.JSON.readTree(json));
    }

    /** Starts the update ids anew, as Telegram does after a week without updates. */
    public void renumberUpdatesFrom(int id) {
        updates.renumberFrom(id);
    }

    /** Turns a group into a supergroup, with the two service messages that say so. */
    public void migrate(long group, long supergroup) {
        migrateUnannounced(group, supergroup);
        group(group, 1).with("migrate_to_chat_id", supergroup).send();
        group(supergroup, 1).with("migrate_from_chat_id", group).send();
    }

    /** Turns a group into a supergroup as if the service messages had expired. */
    public void migrateUnannounced(long group, long supergroup) {
        rooms.migrate(group, supergroup);
    }

    /** As if another program had called setWebhook, which rules out polling. */
    public void setWebhook(String url) {
        webhook.set(url, "");
    }

    /** Empty if there is no webhook. */
    public String webhookUrl() {
        return webhook.url();
    }

    /** The headers of Telegram's requests to the webhook. */
    public Map<String, String> webhookHeaders() {
        return headersWith(webhook.secret());
    }

    /** Takes the oldest update out of Telegram's queue, for a test that calls the webhook itself. */
    public String takeUpdate() {
        ObjectNode update = updates.oldest().orElseThrow();
        updates.confirm(update.get("update_id").asInt() + 1);
        return update.toString();
    }

    /** Says what stands behind the webhook's address. Until then, every request to it gets status 502. */
    public void deliverThrough(Proxy proxy) {
        webhook.proxy = proxy;
    }

    /** Changes the text or the caption of a person's message. */
    public void edit(long chat, int messageId, String text) {
        ObjectNode message =
                posted(chat, messageId).put("edit_date", Instant.now().getEpochSecond());
        message.remove(List.of("entities", "caption_entities"));
        updates.add(Answer.JSON.createObjectNode().set("edited_message", Post.withText(message, text)));
    }

    /** The labels of the buttons under a message, in order. */
    public List<String> buttons(BotMessage message) {
        return List.copyOf(rooms.keyboard(message.chat(), message.id()).keySet());
    }

    /** Presses a button, which then shows a progress bar until the bot answers the press. */
    public void press(BotMessage message, long user, String label) {
        String id = Long.toString(presses.incrementAndGet());
        Post post = new Post(this, message.chat(), user);
        ObjectNode under = (message.topic() == 0 ? post : post.topic(message.topic())).json();
        ObjectNode query = Answer.JSON.createObjectNode().put("id", id).put("chat_instance", "1");
        query.put(
                "data",
                requireNonNull(rooms.keyboard(message.chat(), message.id()).get(label), label));
        query.set("from", under.get("from"));
        query.set("message", under.put("message_id", message.id()).set("from", Answer.JSON.valueToTree(BOT)));
        unansweredPresses.add(id);
        updates.add(Answer.JSON.createObjectNode().set("callback_query", query));
    }

    public int unansweredPresses() {
        return unansweredPresses.size();
    }

    /** The files that the bot has sent to a chat, oldest first. */
    public List<BotFile> files(long chat) {
        return rooms.botFiles().stream().filter(file -> file.chat() == chat).toList();
    }

    /** Closes the connections on which no request is open, as a server may at any time. */
    public void closeIdleConnections() throws IOException {
        server.closeIdleConnections();
    }

    /** Begins a fault for the next call of a Bot API method, or of "file" for a download. */
    public Fault<Call, Answer> on(String method) {
        Fault<Call, Answer> fault = new Fault<>(call -> call.method().equals(method));
        faults.add(fault);
        return fault;
    }

    /** Every request for this method that has arrived, whatever became of it. */
    public List<Call> calls(String method) {
        return calls.stream().filter(call -> call.method().equals(method)).toList();
    }

    /** The bot's messages in a chat as they are now, oldest first. */
    public List<BotMessage> messages(long chat) {
        return rooms.botMessages().stream()
                .filter(message -> message.chat() == chat)
                .toList();
    }

    public List<String> texts(long chat) {
        return messages(chat).stream().map(BotMessage::text).toList();
    }

    public Optional<String> reaction(long chat, int messageId) {
        return rooms.reaction(chat, messageId);
    }

    /** The names in the command menu. */
    public List<String> menu() {
        return menu;
    }

    /** The descriptions of the 400 answers to requests that broke a rule. Faults are not among them. */
    public List<String> refusals() {
        return List.copyOf(refusals);
    }

    public int unconfirmedUpdates() {
        return updates.unconfirmed();
    }

    public boolean hasOpenPoll() {
        return updates.hasOpenPoll();
    }

    /** How often a poll came while the client of an earlier one was still waiting. */
    public int conflicts() {
        return updates.conflicts();
    }

    @Override
    public void close() throws IOException {
        server.close();
        webhook.close();
        updates.endPoll();
        faults.forEach(Fault::abandon);
    }

    static Map<String, String> headersWith(String secret) {
        return secret.isEmpty()
                ? Map.of("Content-Type", "application/json")
                : Map.of("Content-Type", "application/json", "X-Telegram-Bot-Api-Secret-Token", secret);
    }

    ObjectNode posted(long chat, int messageId) {
        return posted.get(chat + "/" + messageId).deepCopy();
    }

    String store(byte[] content) {
        String id = UUID.randomUUID().toString();
        files.put(id, content);
        return id;
    }

    synchronized int deliver(long chat, long topic, ObjectNode message) {
        int id = rooms.nextMessageId(chat, topic);
        posted.put(chat + "/" + id, message.deepCopy().put("message_id", id));
        updates.add(Answer.JSON.createObjectNode().set("message", posted(chat, id)));
        return id;
    }

    private Optional<Answer> handle(LoopbackServer.Request request) {
        Matcher path = PATH.matcher(request.path());
        if (!path.matches()) {
            return Optional.of(Answer.error(404, "Not Found", Map.of()));
        }
        if (!path.group(2).equals(TOKEN)) {
            return Optional.of(Answer.error(401, "Unauthorized", Map.of()));
        }
        Call call = path.group(1) == null
                ? new Call(path.group(3), request.form(), Instant.now())
                : new Call("file", Map.of("path", path.group(3)), Instant.now());
        calls.add(call);
        for (Fault<Call, Answer> fault : faults) {
            if (fault.claims(call)) {
                return fault.apply(() -> perform(call, request));
            }
        }
        return Optional.of(perform(call, request));
    }

    private Answer perform(Call call, LoopbackServer.Request request) {
        try {
            return switch (call.method()) {
                case "getMe" -> Answer.ok(BOT);
                case "getWebhookInfo" -> Answer.ok(webhook.info());
                case "setWebhook", "deleteWebhook" -> Answer.ok(changeWebhook(call));
                case "getUpdates" ->
                    webhook.url().isEmpty()
                            ? Answer.ok(updates.poll(call, request::isClientWaiting))
                            : Answer.error(
                                    409, "Conflict: can't use getUpdates method while webhook is active", Map.of());
                case "sendMessage" -> Answer.ok(rooms.send(call));
                case "sendDocument" -> Answer.ok(rooms.sendDocument(call));
                case "answerCallbackQuery" -> Answer.ok(answerPress(call));
                case "editMessageText" -> Answer.ok(rooms.edit(call));
                case "sendChatAction" -> Answer.ok(rooms.chatAction(call));
                case "setMessageReaction" -> Answer.ok(rooms.react(call));
                case "setMyCommands" -> Answer.ok(setMenu(call));
                case "getFile" -> Answer.ok(describeFile(call.parameter("file_id")));
                case "file" ->
                    new Answer(200, Map.of(), file(call.parameter("path").replace("files/", "")));
                default -> Answer.error(404, "Not Found", Map.of());
            };
        } catch (Refusal refusal) {
            if (refusal.answer().status() == 400) {
                refusals.add(refusal.getMessage());
            }
            return refusal.answer();
        }
    }

    private boolean changeWebhook(Call call) {
        webhook.set(call.parameter("url"), call.parameter("secret_token"));
        updates.allow(call);
        if (call.parameter("drop_pending_updates").equals("true")) {
            while (updates.unconfirmed() > 0) {
                takeUpdate();
            }
        }
        return true;
    }

    private boolean answerPress(Call call) {
        if (!unansweredPresses.remove(call.parameter("callback_query_id"))) {
            throw Refusal.badRequest("query is too old and response timeout expired or query ID is invalid");
        }
        return true;
    }

    private boolean setMenu(Call call) {
        List<String> names = new ArrayList<>();
        for (JsonNode command : Answer.JSON.readTree(call.parameter("commands"))) {
            names.add(command.path("command").asString(""));
            if (!names.getLast().matches("[a-z0-9_]{1,32}")
                    || !command.path("description").asString("").matches(".{1,256}")) {
                throw Refusal.badRequest("BOT_COMMAND_INVALID");
            }
        }
        menu = List.copyOf(names);
        return true;
    }

    private Object describeFile(String id) {
        if (file(id).length > 20 << 20) {
            throw Refusal.badRequest("file is too big");
        }
        return Map.of("file_id", id, "file_path", "files/" + id);
    }

    private byte[] file(String id) {
        return Optional.ofNullable(files.get(id)).orElseThrow(() -> Refusal.badRequest("invalid file_id"));
    }

    /** Takes a request to the webhook, and gives the status of its answer. */
    public interface Proxy {
        int post(Map<String, String> headers, String body) throws Exception;
    }
}
