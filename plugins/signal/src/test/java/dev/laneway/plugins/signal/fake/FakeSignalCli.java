package dev.laneway.plugins.signal.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.jsonrpc.fake.Call;
import dev.laneway.jsonrpc.fake.Connection;
import dev.laneway.jsonrpc.fake.FakeProgram;
import dev.laneway.sdk.Attachment;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * signal-cli with one account, and the server and the apps behind it. As with the real one, a message is gone from the
 * server once it is written, one process at a time holds the account, and the apps drop an edit of an outdated revision.
 */
public final class FakeSignalCli extends FakeProgram {
    /** The person who is the bot. */
    public static final int BOT = 9999;

    public static final String ACCOUNT = number(BOT);
    public static final String GROUP = "+/kPZ3JvdXAgb2YgdGhlIHRlc3RzIG9mIHNpZ25hbC4=";

    private static final Pattern STYLE = Pattern.compile("(\\d+):(\\d+):(BOLD|ITALIC|STRIKETHROUGH|MONOSPACE|SPOILER)");
    private static final Pattern FILE = Pattern.compile("data:([\\w.+-]+/[\\w.+-]+);filename=([^;,=]+);base64,");

    private final AtomicLong timestamps = new AtomicLong();
    private final Queue<JsonNode> onServer = new ArrayDeque<>();
    private final Map<Connection, List<JsonNode>> handedOver = new LinkedHashMap<>();
    private final Map<String, byte[]> files = new ConcurrentHashMap<>();
    private final Map<String, List<BotMessage>> chats = new HashMap<>();
    private final Map<String, String> reactions = new HashMap<>();
    private @Nullable Connection holder;
    private @Nullable Connection subscriber;
    private int subscription = -1;
    private int lockWaits;

    public FakeSignalCli() throws IOException {}

    public static String number(int person) {
        return "+1555555%04d".formatted(person);
    }

    public static String uuid(int person) {
        return "00000000-0000-4000-a000-%012d".formatted(person);
    }

    /** What newer releases answer when a send reached nobody. */
    public static Answer failure(int code, String type, int retryAfterSeconds) {
        return Answer.error(code, "Failed to send message", Map.of("response", results(1, retryAfterSeconds, type)));
    }

    public static Map<String, Object> results(long timestamp, int retryAfterSeconds, String... types) {
        return Map.of(
                "timestamp",
                timestamp,
                "results",
                Stream.of(types)
                        .map(type -> Map.of("type", type, "retryAfterSeconds", retryAfterSeconds))
                        .toList());
    }

    public Post from(int person) {
        return new Post(this, person);
    }

    public synchronized List<BotMessage> messages(String chat) {
        return List.copyOf(chats.getOrDefault(chat, List.of()));
    }

    public List<String> texts(String chat) {
        return messages(chat).stream()
                .map(BotMessage::text)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    public synchronized Optional<String> reaction(String author, long timestamp) {
        return Optional.ofNullable(reactions.get(author + timestamp));
    }

    public synchronized boolean isSubscribed() {
        return subscriber != null;
    }

    public synchronized int waitingOnServer() {
        return onServer.size();
    }

    /** How often a process was started while an earlier one still ran. */
    public synchronized int lockWaits() {
        return lockWaits;
    }

    /** For each process that held the account, in order, the envelopes that it was given. */
    public synchronized List<List<JsonNode>> handedOver() {
        return handedOver.values().stream().map(List::copyOf).toList();
    }

    /** Also for an envelope that was delivered before. */
    public synchronized void deliver(JsonNode envelope) {
        onServer.add(envelope);
        flush();
    }

    long nextTimestamp() {
        return timestamps.updateAndGet(last -> Math.max(last + 1, System.currentTimeMillis()));
    }

    String keep(byte[] content) {
        String id = UUID.randomUUID().toString();
        files.put(id, content);
        return id;
    }

    @Override
    protected synchronized boolean begin(Connection connection) throws InterruptedException {
        if (!connection.arguments().equals(List.of("-a", ACCOUNT, "jsonRpc", "--receive-mode=manual"))) {
            connection.print("User " + connection.arguments().get(1) + " is not registered.");
            return false;
        }
        if (holder != null && holder.isRunning()) {
            lockWaits++;
            connection.print("INFO  SignalAccount - Config file is in use by another instance, waiting…");
        }
        while (holder != null) {
            wait();
        }
        holder = connection;
        handedOver.put(connection, new ArrayList<>());
        return true;
    }

    @Override
    protected synchronized void ended(Connection connection) {
        if (connection.equals(holder)) {
            holder = null;
            subscriber = null;
            notifyAll();
        }
    }

    @Override
    protected synchronized Answer perform(Connection connection, Call call) {
        return switch (call.method()) {
            case "version" -> Answer.result(Map.of("version", "0.14.6"));
            case "listDevices" -> Answer.result(List.of(Map.of("id", 1)));
            case "getUserStatus" -> {
                requireOnly(call, Map.of("recipient", FakeSignalCli::isTexts));
                yield Answer.result(List.of(Map.of("number", ACCOUNT, "uuid", uuid(BOT), "isRegistered", true)));
            }
            case "subscribeReceive" -> subscribe(connection);
            case "unsubscribeReceive" -> {
                require(call.parameters().path("subscription").asInt(-2) == subscription, "unknown subscription id");
                subscriber = connection.equals(holder) ? null : subscriber;
                yield Answer.result(Map.of());
            }
            case "getAttachment" -> fetch(call);
            case "send" -> send(call);
            case "sendTyping" -> {
                requireOnly(call, Map.of("recipient", FakeSignalCli::isTexts, "groupId", FakeSignalCli::isTexts));
                chatOf(call);
                yield sent(nextTimestamp());
            }
            case "sendReaction" -> react(call);
            default -> throw new IllegalArgumentException("method not implemented");
        };
    }

    private Answer subscribe(Connection connection) {
        if (connection.equals(holder)) {
            require(subscriber == null, "a second subscription would get each message twice");
            subscriber = connection;
            subscription++;
            flush();
        }
        return Answer.result(subscription);
    }

    private void flush() {
        while (subscriber != null && !onServer.isEmpty()) {
            JsonNode envelope = onServer.remove();
            handedOver.get(subscriber).add(envelope);
            subscriber.notify(
                    "receive",
                    Map.of("subscription", subscription, "result", Map.of("envelope", envelope, "account", ACCOUNT)));
        }
    }

    private Answer fetch(Call call) {
        requireOnly(
                call, Map.of("id", JsonNode::isString, "recipient", JsonNode::isString, "groupId", JsonNode::isString));
        chatOf(call);
        require(files.containsKey(call.text("id")), "no such attachment");
        return Answer.result(Map.of("data", Base64.getEncoder().encodeToString(files.get(call.text("id")))));
    }

    private Answer send(Call call) {
        requireOnly(
                call,
                Map.of(
                        "recipient",
                        FakeSignalCli::isTexts,
                        "groupId",
                        FakeSignalCli::isTexts,
                        "message",
                        JsonNode::isString,
                        "textStyle",
                        FakeSignalCli::isTexts,
                        "attachments",
                        FakeSignalCli::isTexts,
                        "quoteAuthor",
                        JsonNode::isString,
                        "quoteTimestamp",
                        JsonNode::isLong,
                        "editTimestamp",
                        JsonNode::isLong));
        JsonNode parameters = call.parameters();
        BotMessage message = new BotMessage(
                nextTimestamp(),
                0,
                call,
                parameters.at("/attachments/0").stringValueOpt().map(FakeSignalCli::decode));
        require(!message.text().isEmpty() || message.file().isPresent(), "an empty message");
        require(message.text().getBytes(UTF_8).length <= 2000, "the text would travel as a file");
        require(parameters.has("quoteAuthor") == parameters.has("quoteTimestamp"), "half a quote");
        for (String style : message.styles()) {
            Matcher range = STYLE.matcher(style);
            require(
                    range.matches()
                            && Integer.parseInt(range.group(1)) + Integer.parseInt(range.group(2))
                                    <= message.text().length(),
                    "invalid style " + style);
        }
        List<BotMessage> chat = chats.computeIfAbsent(chatOf(call), first -> new ArrayList<>());
        if (parameters.has("editTimestamp")) {
            long target = parameters.path("editTimestamp").asLong();
            chat.replaceAll(old -> old.timestamp() == target && old.edits() < 10
                    ? new BotMessage(message.timestamp(), old.edits() + 1, call, old.file())
                    : old);
        } else {
            chat.add(message);
        }
        return sent(message.timestamp());
    }

    private Answer react(Call call) {
        requireOnly(
                call,
                Map.of(
                        "recipient", FakeSignalCli::isTexts,
                        "groupId", FakeSignalCli::isTexts,
                        "emoji", JsonNode::isString,
                        "remove", JsonNode::isBoolean,
                        "targetAuthor", JsonNode::isString,
                        "targetTimestamp", JsonNode::isLong));
        chatOf(call);
        require(!call.text("emoji").isEmpty(), "also a removal needs an emoji");
        reactions.put(
                call.text("targetAuthor") + call.text("targetTimestamp"),
                call.parameters().path("remove").asBoolean(false) ? null : call.text("emoji"));
        return sent(nextTimestamp());
    }

    private static boolean isTexts(JsonNode value) {
        return value.isString() || (value.isArray() && value.valueStream().allMatch(JsonNode::isString));
    }

    private static Answer sent(long timestamp) {
        return Answer.result(results(timestamp, 0, "SUCCESS"));
    }

    private static Attachment decode(String address) {
        Matcher head = FILE.matcher(address);
        require(head.lookingAt(), "not a data URI");
        return Attachment.of(
                URLDecoder.decode(head.group(2), UTF_8),
                head.group(1),
                Base64.getDecoder().decode(address.substring(head.end())));
    }

    private static String chatOf(Call call) {
        boolean isGroup = call.parameters().has("groupId");
        require(isGroup != call.parameters().has("recipient"), "one recipient or one group");
        JsonNode given = call.parameters().path(isGroup ? "groupId" : "recipient");
        String chat = (given.isArray() ? given.path(0) : given).asString("");
        if (!isGroup && chat.matches("\\+1555555\\d{4}")) {
            return uuid(Integer.parseInt(chat.substring(8)));
        }
        require(isGroup ? chat.equals(GROUP) : chat.matches("00000000-[-\\da]{27}"), "no such chat: " + chat);
        return chat;
    }
}
