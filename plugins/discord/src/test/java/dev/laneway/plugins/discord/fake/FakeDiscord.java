package dev.laneway.plugins.discord.fake;

import static java.util.Objects.requireNonNull;

import dev.laneway.testkit.Fault;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.node.ObjectNode;

/**
 * One bot in one server, on a REST API and a gateway that enforce the documented rules on sessions, lengths, nonces,
 * mentions, history, files, buttons and slash commands. Give the plugin {@link #TOKEN} and {@link #apiUrl()}, which names the gateway.
 */
public final class FakeDiscord implements AutoCloseable {
    public static final String TOKEN = "fake.token.of-this_loopback_bot";
    public static final String BOT_ID = "900000000000000001";
    public static final String APPLICATION_ID = "900000000000000002";
    public static final String BOT_ROLE = "900000000000000003";
    public static final String GUILD = "800000000000000001";
    public static final String CATEGORY = "800000000000000002";
    public static final String CHANNEL = "800000000000000003";

    /** What an acknowledged slash command shows until it is answered. */
    public static final String THINKING = "Laneway is thinking";

    private static final int CONTENT_FLAG_OF_SMALL_BOT = 1 << 19;

    private final Rooms rooms = new Rooms();
    private final CommandDesk commands = new CommandDesk();
    private final Map<String, byte[]> files = new ConcurrentHashMap<>();
    private final GatewayServer gateway = new GatewayServer();
    private final RestServer rest;
    private volatile int dailySessions = 1000;
    private volatile String interactionsUrl;
    private volatile String filesUrl;

    public FakeDiscord() throws IOException {
        rooms.addChannel(Payloads.guildChannel(CHANNEL, Payloads.TEXT_CHANNEL, CATEGORY));
        rest = new RestServer(this::perform);
        filesUrl = rest.url();
    }

    /** The id of the direct chat with a user. */
    public static String directChannel(String user) {
        return Long.toString(Long.parseLong(user) + 700_000_000_000_000_000L);
    }

    /** The first id of a moment: an id begins with the milliseconds since 2015. */
    public static long idAt(Instant time) {
        return Duration.between(Instant.parse("2015-01-01T00:00:00Z"), time).toMillis() << 22;
    }

    public String apiUrl() {
        return rest.url() + "/api/v10";
    }

    public String gatewayUrl() {
        return gateway.url();
    }

    /** Begins a message in a user's direct chat. */
    public Post direct(String user) {
        rooms.addChannel(Payloads.directChannel(directChannel(user), user));
        return new Post(this, directChannel(user), user);
    }

    /** Begins a message in {@link #CHANNEL}. */
    public Post channel(String user) {
        return new Post(this, CHANNEL, user);
    }

    /** Begins a message in a thread of {@link #CHANNEL}, which exists from now on. */
    public Post thread(String threadId, String user) {
        rooms.addChannel(Payloads.guildChannel(threadId, Payloads.PUBLIC_THREAD, CHANNEL));
        return new Post(this, threadId, user);
    }

    /** Changes the text of a person's message. */
    public void edit(String channelId, String messageId, String text) {
        ObjectNode message = rooms.message(channelId, messageId);
        announce("MESSAGE_UPDATE", message.put("content", text).put("edited_timestamp", Payloads.TIME));
    }

    /** Announces a message anew without an edit, as Discord does once it has fetched a link's preview. */
    public void unfurl(String channelId, String messageId) {
        announce("MESSAGE_UPDATE", rooms.message(channelId, messageId));
    }

    /** Deletes one message, or several at once as a moderator can. */
    public void delete(String channelId, String... messageIds) {
        ObjectNode event = Payloads.object("{}").put("channel_id", channelId);
        if (rooms.channel(channelId).has("guild_id")) {
            event.put("guild_id", GUILD);
        }
        List.of(messageIds).forEach(id -> rooms.delete(channelId, id));
        if (messageIds.length == 1) {
            gateway.dispatch("MESSAGE_DELETE", event.put("id", messageIds[0]));
        } else {
            gateway.dispatch("MESSAGE_DELETE_BULK", event.set("ids", Answer.JSON.valueToTree(messageIds)));
        }
    }

    public void deleteChannel(String channelId) {
        rooms.deleteChannel(channelId);
    }

    /** Sends any JSON object as an event of the current session. */
    public void rawEvent(String type, String json) {
        gateway.dispatch(type, Payloads.object(json));
    }

    /** Breaks the socket without a word. The session can be resumed. */
    public void dropSocket() {
        gateway.disconnect(socket -> socket.closeConnection(1006, "dropped"));
    }

    public void closeSocket(int code) {
        gateway.disconnect(socket -> socket.close(code));
    }

    /** Makes the next resume fail, as after a long outage. */
    public void expireSession() {
        gateway.expireSession();
    }

    /** While this is on, identifies and resumes wait for their answer. */
    public void holdHandshakes(boolean hold) {
        gateway.hold(hold);
    }

    /** As if the intent were switched off in the developer portal. */
    public void disallowMessageContent() {
        gateway.disallowContent();
    }

    /** As if the developer portal named an address for slash commands. */
    public void setInteractionsUrl(String url) {
        interactionsUrl = url;
    }

    /** Gives later attachments this address, which must lead to the host and port of {@link #apiUrl()}. */
    public void announceFilesAt(String url) {
        filesUrl = url;
    }

    /** Takes Read Message History from the bot, from its next session on. */
    public void denyHistory() {
        gateway.historyAllowed = false;
    }

    public void leaveDailySessions(int count) {
        dailySessions = count;
    }

    /** Allows one such request for a channel in each interval, and says so in the rate-limit headers. */
    public void limitRate(Endpoint endpoint, Duration interval) {
        rest.spacing.put(endpoint, interval);
    }

    /** Begins a fault for the next request to an endpoint. */
    public Fault<Call, Answer> on(Endpoint endpoint) {
        Fault<Call, Answer> fault = new Fault<>(call -> call.endpoint() == endpoint);
        rest.faults.add(fault);
        return fault;
    }

    /** Every request to this endpoint that has arrived, whatever became of it. */
    public List<Call> calls(Endpoint endpoint) {
        return rest.calls.stream().filter(call -> call.endpoint() == endpoint).toList();
    }

    /** The bot's texts in a channel or thread as they are now, oldest first. */
    public List<BotMessage> messages(String channelId) {
        return rooms.botMessages(channelId);
    }

    public List<String> texts(String channelId) {
        return messages(channelId).stream().map(BotMessage::text).toList();
    }

    /** The files that the bot has sent to a channel or thread, oldest first. */
    public List<BotFile> files(String channelId) {
        return rooms.botFiles(channelId);
    }

    /** The labels of the buttons under a message, in order. */
    public List<String> buttons(String channelId, String messageId) {
        return List.copyOf(rooms.buttons(channelId, messageId).keySet());
    }

    /** The number of slash commands and presses that still wait for their first response. */
    public int unacknowledgedInteractions() {
        return commands.unacknowledged();
    }

    public Set<String> reactions(String messageId) {
        return rooms.reactions(messageId);
    }

    /** The mentions with which the bot has notified somebody. */
    public List<String> pings() {
        return rooms.pings();
    }

    /** The names of the registered slash commands. */
    public List<String> menu() {
        return commands.menu();
    }

    /** What the user of a slash command sees; nothing unless it was acknowledged in time. */
    public Optional<String> commandNote(String token) {
        return commands.note(token);
    }

    /** The messages of the answers to requests that broke a rule. Faults are not among them. */
    public List<String> refusals() {
        return List.copyOf(rest.refusals);
    }

    public List<Instant> identifies() {
        return gateway.identifies();
    }

    /** The sequence number that each resume named. */
    public List<Integer> resumes() {
        return gateway.resumes();
    }

    /** The sequence number of the session's last event. */
    public int sequence() {
        return gateway.sequence();
    }

    public boolean isConnected() {
        return gateway.isConnected();
    }

    /** Takes the REST API off the network, and leaves the gateway up. */
    public void stopRestApi() {
        rest.close();
    }

    @Override
    public void close() {
        rest.close();
        try {
            gateway.stop(1000);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    ObjectNode message(String channelId, String id) {
        return rooms.message(channelId, id);
    }

    String store(byte[] content) {
        String id = rooms.nextId();
        files.put(id, content);
        return filesUrl + "/attachments/" + id + "?ex=ffffffff&hm=signature";
    }

    synchronized String deliver(ObjectNode message) {
        return announce("MESSAGE_CREATE", rooms.add(message)).get("id").asString();
    }

    String interact(String channelId, String user, String name, String argument) {
        String id = rooms.nextId();
        String token = "interaction-token-" + id;
        commands.open(token);
        ObjectNode interaction = Payloads.interaction(rooms.channel(channelId), user, name, argument);
        gateway.dispatch("INTERACTION_CREATE", interaction.put("id", id).put("token", token));
        return token;
    }

    void press(String channelId, String user, String messageId, String label) {
        String id = rooms.nextId();
        String token = "interaction-token-" + id;
        commands.openPress(token);
        ObjectNode interaction = Payloads.interaction(rooms.channel(channelId), user, "", "");
        interaction.put("type", 3).set("message", rooms.message(channelId, messageId));
        interaction
                .putObject("data")
                .put("component_type", 2)
                .put(
                        "custom_id",
                        requireNonNull(rooms.buttons(channelId, messageId).get(label), label));
        gateway.dispatch("INTERACTION_CREATE", interaction.put("id", id).put("token", token));
    }

    /** Only the event names the server; the same message from the history does not. */
    private ObjectNode announce(String type, ObjectNode message) {
        ObjectNode channel = rooms.channel(message.get("channel_id").asString());
        ObjectNode event = message.deepCopy().set("channel_type", channel.get("type"));
        if (channel.has("guild_id")) {
            event.put("guild_id", GUILD).set("member", Payloads.member());
        }
        gateway.dispatch(type, event);
        return message;
    }

    private synchronized ObjectNode create(Call call) {
        return announce("MESSAGE_CREATE", rooms.create(call));
    }

    private Answer perform(Call call) {
        return switch (call.endpoint()) {
            case SELF -> Answer.ok(Payloads.bot());
            case APPLICATION ->
                Answer.ok(Answer.JSON
                        .createObjectNode()
                        .put("id", APPLICATION_ID)
                        .put("name", "Laneway")
                        .put("flags", gateway.allowsContent() ? CONTENT_FLAG_OF_SMALL_BOT : 0)
                        .put("interactions_endpoint_url", interactionsUrl));
            case GATEWAY -> {
                Object limit = Map.of("remaining", dailySessions - identifies().size(), "reset_after", 3_600_000);
                yield Answer.ok(Map.of("url", gatewayUrl(), "shards", 1, "session_start_limit", limit));
            }
            case COMMANDS -> Answer.ok(commands.register(call));
            case CHANNEL -> Answer.ok(rooms.channel(call.ids().getFirst()));
            case HISTORY -> Answer.ok(gateway.historyAllowed ? rooms.history(call) : List.of());
            case CREATE_MESSAGE -> Answer.ok(create(call));
            case EDIT_MESSAGE -> Answer.ok(rooms.edit(call));
            case TYPING -> done(() -> rooms.channel(call.ids().getFirst()));
            case ADD_REACTION, REMOVE_REACTION ->
                rooms.react(call) ? Answer.noContent() : Answer.error(404, 10008, "Unknown Message");
            case ACKNOWLEDGE_COMMAND -> done(() -> commands.acknowledge(call));
            case ANSWER_COMMAND -> done(() -> commands.answer(call, rooms.content(call.body())));
            case DOWNLOAD -> new Answer(200, Map.of(), files.get(call.ids().getFirst()));
        };
    }

    private static Answer done(Runnable effect) {
        effect.run();
        return Answer.noContent();
    }
}
