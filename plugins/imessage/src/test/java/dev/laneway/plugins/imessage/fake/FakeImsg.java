package dev.laneway.plugins.imessage.fake;

import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.jsonrpc.fake.Call;
import dev.laneway.jsonrpc.fake.Connection;
import dev.laneway.jsonrpc.fake.FakeProgram;
import dev.laneway.sdk.Attachment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** imsg, and the database of Messages behind it. As with the real one, each send comes back as a row. */
public final class FakeImsg extends FakeProgram {
    public static final String OWN_ADDRESS = "bot@example.org";
    public static final String GROUP = "iMessage;+;chat100";

    private final NavigableMap<Long, ObjectNode> rows = new TreeMap<>();
    private final Map<String, String> sendStates = new HashMap<>();
    private final Map<String, String> services = new HashMap<>();
    private final List<Attachment> sentFiles = new ArrayList<>();
    private final Set<Connection> blocked = new HashSet<>();
    private long lastRow;
    private long lastMillis;
    private long readPast = -1;
    private boolean hasBridge;
    private boolean hasDatabase = true;
    private boolean isNextSendStuck;

    public FakeImsg() throws IOException {}

    public static String number(int person) {
        return "+1555555%04d".formatted(person);
    }

    public static String chatWith(String handle) {
        return "iMessage;-;" + handle;
    }

    public static Answer failure(int code, String disposition) {
        return Answer.error(
                code,
                "Send failed",
                Map.of(
                        "disposition",
                        disposition,
                        "retry_safe",
                        disposition.equals("not_started"),
                        "detail",
                        "No luck"));
    }

    /** Adds a person's message in their direct chat, and gives its GUID. */
    public String receive(int person, String text) {
        return receive(person, text, Map.of());
    }

    /** As {@link #receive(int, String)}, with these fields laid over the usual ones. */
    public synchronized String receive(int person, String text, Map<String, ?> fields) {
        return add(chatWith(number(person)), number(person), text, fields);
    }

    /** A row does not say which service brought it, and on newer versions of macOS neither does its chat. */
    public synchronized void receiveBy(String service, int person, String text) {
        services.put(receive(person, text, Map.of("chat_guid", "any;-;" + number(person))), service);
    }

    public String receiveInGroup(int person, String text) {
        return receive(person, text, Map.of("chat_guid", GROUP, "is_group", true));
    }

    /** Puts a file on the disk, and gives its entry for a message's {@code attachments}. */
    public Map<String, Object> file(String name, String mediaType, byte[] content) {
        try {
            Path attachments = Files.createDirectories(directory.resolve("Library/Messages/Attachments"));
            Path path = Files.write(attachments.resolve(UUID.randomUUID().toString()), content);
            return Map.of(
                    "transfer_name",
                    name,
                    "mime_type",
                    mediaType,
                    "total_bytes",
                    content.length,
                    "original_path",
                    path.toString(),
                    "missing",
                    false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public synchronized void change(String guid, Map<String, ?> fields) {
        row(guid).orElseThrow().setAll(JsonMapper.shared().<ObjectNode>valueToTree(fields));
    }

    public synchronized void delete(String guid) {
        rows.remove(row(guid).orElseThrow().path("id").asLong());
    }

    /** Drops the rows after this one, as a restored backup does. New rows are numbered from there. */
    public synchronized void continueAfterRow(long row) {
        rows.tailMap(row, false).clear();
        lastRow = row;
        readPast = -1;
    }

    public synchronized void runBridge() {
        hasBridge = true;
    }

    public synchronized void setDatabaseReady(boolean ready) {
        hasDatabase = ready;
    }

    /** The next send stays in flight, after which its process takes no other. */
    public synchronized void stickNextSend() {
        isNextSendStuck = true;
    }

    public synchronized void giveUp(String text) {
        sent().filter(row -> row.path("text").asString().equals(text))
                .forEach(row -> sendStates.put(row.path("guid").asString(), "failed"));
    }

    public synchronized List<String> texts(String chat) {
        return sent().filter(row -> row.path("chat_guid").asString().equals(chat))
                .map(row -> row.path("text").asString())
                .toList();
    }

    public synchronized List<Attachment> sentFiles() {
        return List.copyOf(sentFiles);
    }

    /** How many rows lie beyond the place from which the last page was asked for. */
    public synchronized int unread() {
        return rows.tailMap(readPast, false).size();
    }

    public synchronized boolean isPolled() {
        return readPast >= 0;
    }

    @Override
    protected boolean begin(Connection connection) {
        return connection.arguments().equals(List.of("rpc"));
    }

    @Override
    protected synchronized Answer perform(Connection connection, Call call) {
        return switch (call.method()) {
            case "status" -> {
                requireOnly(call, Map.of());
                yield Answer.result(
                        Map.of("database", Map.of("ready", hasDatabase), "bridge", Map.of("ready", hasBridge)));
            }
            case "messages.after" -> hasDatabase ? page(call) : Answer.error(-32002, "Database unavailable");
            case "message.send_status" -> status(call);
            case "send" -> blocked.contains(connection) ? failure(-32004, "not_started") : send(connection, call);
            case "typing" -> {
                requireOnly(
                        call,
                        Map.of(
                                "chat_guid",
                                JsonNode::isString,
                                "to",
                                JsonNode::isString,
                                "service",
                                JsonNode::isString));
                require(hasBridge, "typing needs the bridge");
                chatOf(call);
                yield Answer.result(Map.of("ok", true));
            }
            default -> throw new IllegalArgumentException("unknown method");
        };
    }

    private Answer page(Call call) {
        requireOnly(
                call,
                Map.of(
                        "since_rowid", JsonNode::isIntegralNumber,
                        "limit", JsonNode::isInt,
                        "attachments", JsonNode::isBoolean));
        long since = call.parameters().path("since_rowid").asLong(-1);
        int limit = call.parameters().path("limit").asInt(100);
        require(since >= 0 && limit > 0 && limit <= 500, "since_rowid or limit is out of range");
        boolean withFiles = call.parameters().path("attachments").asBoolean(false);
        readPast = limit > 1 ? since : readPast;

        List<ObjectNode> page = rows.tailMap(since, false).values().stream()
                .limit(limit)
                .map(ObjectNode::deepCopy)
                .toList();
        if (!withFiles) {
            page.forEach(row -> row.putArray("attachments"));
        }
        long next = page.isEmpty() ? since : page.getLast().path("id").asLong();
        return Answer.result(Map.of("messages", page, "next_rowid", next, "has_more", rows.higherKey(next) != null));
    }

    private Answer status(Call call) {
        requireOnly(call, Map.of("guid", JsonNode::isString));
        String guid = call.text("guid");
        return Answer.result(Map.of(
                "ok", true,
                "service", services.getOrDefault(guid, "iMessage"),
                "send_state", sendStates.getOrDefault(guid, "pending"),
                "status_fields", Map.of("is_sent", sendStates.containsKey(guid))));
    }

    private Answer send(Connection connection, Call call) {
        requireOnly(
                call,
                Stream.of("chat_guid", "to", "service", "text", "file", "reply_to")
                        .collect(Collectors.toMap(name -> name, name -> JsonNode::isString)));
        require(hasBridge || !call.parameters().has("reply_to"), "a reply needs the bridge");
        require(!call.text("text").isEmpty() || !call.text("file").isEmpty(), "text or file is required");
        String chat = chatOf(call);
        if (isNextSendStuck) {
            isNextSendStuck = false;
            blocked.add(connection);
            return failure(-32001, "still_in_flight");
        }
        if (call.parameters().has("file")) {
            sentFiles.add(read(Path.of(call.text("file"))));
        }
        String other = chat.equals(GROUP) ? "" : chat.substring(chat.lastIndexOf(';') + 1);
        String guid =
                add(chat, other, call.text("text"), Map.of("is_from_me", true, "destination_caller_id", OWN_ADDRESS));
        sendStates.put(guid, "sent");
        if (other.equals(OWN_ADDRESS)) {
            add(chat, other, call.text("text"), Map.of());
        }
        return Answer.result(Map.of("ok", true, "id", lastRow, "guid", guid));
    }

    private String add(String chat, String sender, String text, Map<String, ?> fields) {
        lastMillis = Math.max(lastMillis + 1, System.currentTimeMillis());
        String guid = UUID.randomUUID().toString().toUpperCase(Locale.ROOT);
        ObjectNode row = JsonMapper.shared()
                .valueToTree(Map.of(
                        "id",
                        ++lastRow,
                        "guid",
                        guid,
                        "chat_guid",
                        chat,
                        "is_group",
                        chat.contains(";+;"),
                        "sender",
                        sender,
                        "is_from_me",
                        false,
                        "text",
                        text,
                        "created_at",
                        Instant.ofEpochMilli(lastMillis).toString(),
                        "reply_to_guid",
                        "AN-EARLIER-MESSAGE",
                        "attachments",
                        List.of()));
        row.setAll(JsonMapper.shared().<ObjectNode>valueToTree(fields));
        rows.put(lastRow, row);
        return guid;
    }

    private Stream<ObjectNode> sent() {
        return rows.values().stream()
                .filter(row -> sendStates.containsKey(row.path("guid").asString()));
    }

    private Optional<ObjectNode> row(String guid) {
        return rows.values().stream()
                .filter(row -> row.path("guid").asString().equals(guid))
                .findFirst();
    }

    private static Attachment read(Path file) {
        try {
            require(file.toRealPath().equals(file), "the path has a link in it");
            return Attachment.of(file.getFileName().toString(), "", Files.readAllBytes(file));
        } catch (IOException e) {
            throw new IllegalArgumentException("the file cannot be read", e);
        }
    }

    private static String chatOf(Call call) {
        require(call.parameters().has("to") != call.parameters().has("chat_guid"), "use to or chat_guid");
        return call.parameters().has("to") ? chatWith(call.text("to")) : call.text("chat_guid");
    }
}
