package dev.laneway.plugins.slack.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.laneway.sdk.Attachment;
import dev.laneway.testkit.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** One workspace with one app. A call that breaks a rule gets Slack's error, and is listed in {@link #refusals}. */
public final class FakeSlack implements AutoCloseable {
    public static final String BOT_TOKEN = "xoxb-1-fake-bot-secret";
    public static final String APP_TOKEN = "xapp-1-fake-app-secret";
    public static final String BOT = "U0BOT";
    public static final String TEAM = "T0TEAM";
    public static final String CHANNEL = "C0GENERAL";

    private static final JsonMapper JSON = JsonMapper.shared();

    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final List<String> refusals = new CopyOnWriteArrayList<>();
    private final List<Fault<Call, Answer>> faults = new CopyOnWriteArrayList<>();
    private final Workspace workspace = new Workspace();
    private final SocketServer sockets = new SocketServer(refusals);
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 50);
    private final String tokenEnding;
    private volatile String scopes = "chat:write,app_mentions:read,im:history,mpim:history,channels:history,"
            + "groups:history,files:read,files:write,reactions:write,users:read";

    public FakeSlack() throws IOException {
        this("");
    }

    /** Another app, whose tokens end in this. */
    public FakeSlack(String tokenEnding) throws IOException {
        this.tokenEnding = tokenEnding;
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    public static String directChannel(String user) {
        return "D" + user;
    }

    public String apiUrl() {
        return url("/api");
    }

    public SocketServer sockets() {
        return sockets;
    }

    public void grant(String scopes) {
        this.scopes = scopes;
    }

    public Fault<Call, Answer> on(String method) {
        Fault<Call, Answer> fault = new Fault<>(call -> call.method().equals(method));
        faults.add(fault);
        return fault;
    }

    public List<Call> calls(String method) {
        return calls.stream().filter(call -> call.method().equals(method)).toList();
    }

    public List<String> refusals() {
        return List.copyOf(refusals);
    }

    public Post direct(String user) {
        return new Post(this, directChannel(user), user);
    }

    public Post channel(String user) {
        return new Post(this, CHANNEL, user);
    }

    /** The bot's messages as people read them, apart from the marks of styles. */
    public List<String> texts(String channel) {
        return posts(channel).stream()
                .map(message -> message.path("text")
                        .asString()
                        .replaceAll("<([^>]*)>", "$1")
                        .replace("&lt;", "<")
                        .replace("&gt;", ">")
                        .replace("&amp;", "&"))
                .toList();
    }

    public synchronized List<ObjectNode> posts(String channel) {
        return workspace.messages.values().stream()
                .filter(message -> message.has("bot_id")
                        && message.path("channel").asString().equals(channel))
                .map(ObjectNode::deepCopy)
                .toList();
    }

    public synchronized List<Attachment> files(String channel) {
        return List.copyOf(workspace.sharedFiles.getOrDefault(channel, List.of()));
    }

    public synchronized List<String> reactions(String ts) {
        return List.copyOf(workspace.reactions.getOrDefault(ts, Set.of()));
    }

    /** The labels under the bot's last message. */
    public List<String> buttons(String channel) {
        return posts(channel)
                .getLast()
                .at("/blocks/1/elements")
                .valueStream()
                .map(button -> button.at("/text/text").asString())
                .toList();
    }

    /** Presses a button under the bot's last message. */
    public synchronized void press(String channel, String user, String label) {
        ObjectNode message = posts(channel).getLast();
        ObjectNode button =
                (ObjectNode) message.at("/blocks/1/elements/" + buttons(channel).indexOf(label));
        sockets.deliver(
                "interactive",
                Map.of(
                        "type", "block_actions",
                        "token", "verification-secret",
                        "response_url", url("/actions/response-secret"),
                        "team", Map.of("id", TEAM),
                        "user", Map.of("id", user),
                        "channel", Map.of("id", channel),
                        "message", message,
                        "actions", List.of(button.deepCopy().put("action_ts", workspace.newTs()))),
                0);
    }

    public synchronized void edit(String ts, String text) {
        ObjectNode message = workspace.messages.get(ts);
        ObjectNode before = message.deepCopy();
        message.put("text", text).putObject("edited").put("ts", workspace.newTs());
        tell(change("message_changed", before).set("message", message.deepCopy().without("channel")), 0);
        if (mentionsBot(message) && !mentionsBot(before)) {
            tell(message.deepCopy().put("type", "app_mention"), 0);
        }
    }

    public synchronized void delete(String ts) {
        tell(change("message_deleted", workspace.messages.remove(ts)).put("deleted_ts", ts), 0);
    }

    @Override
    public void close() {
        faults.forEach(Fault::abandon);
        server.stop(0);
        threads.shutdownNow();
        try {
            sockets.stop(1000);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized String write(Post post, String text) {
        ObjectNode message = workspace.add(post.channel, post.thread, post.user, text);
        post.members.forEach((name, value) -> message.set(name, JSON.valueToTree(value)));
        for (Attachment file : post.files) {
            String id = "F" + workspace.newTs().replace(".", "");
            workspace.files.put(id, file);
            message.withArrayProperty("files")
                    .addObject()
                    .put("id", id)
                    .put("name", file.name())
                    .put("mimetype", file.mediaType())
                    .put("size", bytes(file).length)
                    .put("url_private_download", url("/download/" + id));
        }
        List<ObjectNode> events = new ArrayList<>(List.of(withChannelType(message)));
        if (mentionsBot(message)) {
            // Others report that this event can come without the files.
            ObjectNode mention = message.deepCopy().put("type", "app_mention").remove(List.of("files"));
            events.add(post.isMentionFirst ? 0 : 1, mention);
        }
        events.forEach(event -> tell(event, post.attempt));
        return message.path("ts").asString();
    }

    private static boolean mentionsBot(ObjectNode message) {
        return message.path("channel").asString().startsWith("C")
                && message.path("text").asString().contains("<@" + BOT + ">");
    }

    private static ObjectNode withChannelType(ObjectNode event) {
        return event.deepCopy()
                .put("channel_type", event.path("channel").asString().startsWith("D") ? "im" : "channel");
    }

    private ObjectNode change(String subtype, ObjectNode before) {
        return withChannelType(JSON.createObjectNode()
                .put("type", "message")
                .put("subtype", subtype)
                .put("hidden", true)
                .put("ts", workspace.newTs())
                .put("channel", before.path("channel").asString())
                .set("previous_message", before.deepCopy().without("channel")));
    }

    private void tell(ObjectNode event, int attempt) {
        sockets.deliver(
                "events_api",
                Map.of(
                        "type",
                        "event_callback",
                        "token",
                        "verification-secret",
                        "team_id",
                        TEAM,
                        "event_id",
                        "Ev" + UUID.randomUUID(),
                        "event",
                        event),
                attempt);
    }

    private String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    // Closing an exchange that has no answer closes its connection.
    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Call call = read(exchange);
            calls.add(call);
            Optional<Answer> outcome = faults.stream()
                    .filter(fault -> fault.claims(call))
                    .findFirst()
                    .map(fault -> fault.apply(() -> answer(call)))
                    .orElseGet(() -> Optional.of(answer(call)));
            if (outcome.isPresent()) {
                outcome.get().headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(
                        outcome.get().status(), outcome.get().body().limit());
                exchange.getResponseBody().write(outcome.get().body().array());
            }
        }
    }

    private static Call read(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        String[] path = exchange.getRequestURI().getPath().split("/", -1);
        Map<String, String> arguments = new HashMap<>(Map.of("file", path[2]));
        if ("application/x-www-form-urlencoded"
                .equals(exchange.getRequestHeaders().getFirst("Content-Type"))) {
            Pattern.compile("([^&=]+)=([^&]*)")
                    .matcher(new String(body, UTF_8))
                    .results()
                    .forEach(pair -> arguments.put(pair.group(1), URLDecoder.decode(pair.group(2), UTF_8)));
        }
        String login = Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), "");
        return new Call(
                path[1].equals("api") ? path[2] : path[1],
                arguments,
                login.startsWith("Bearer ") ? login.substring(7) : "",
                ByteBuffer.wrap(body));
    }

    private synchronized Answer answer(Call call) {
        try {
            String token = switch (call.method()) {
                case "apps.connections.open" -> APP_TOKEN + tokenEnding;
                case "upload" -> "";
                default -> BOT_TOKEN + tokenEnding;
            };
            Refusal.unless(call.token().equals(token), "invalid_auth");
            return perform(call);
        } catch (Refusal refusal) {
            refusals.add(call.method() + ": " + refusal.getMessage());
            return call.method().equals("download") ? Answer.loginPage() : Answer.error(refusal.getMessage());
        }
    }

    private Answer perform(Call call) {
        return switch (call.method()) {
            case "auth.test" ->
                Answer.ok(Map.of("user_id", BOT, "bot_id", "B1", "team_id", TEAM, "user", "laneway", "team", "Acme"))
                        .with("x-oauth-scopes", scopes);
            case "apps.connections.open" -> Answer.ok(Map.of("url", sockets.newUrl()));
            case "users.info" ->
                Answer.ok(Map.of(
                        "user",
                        Map.of("profile", Map.of("display_name", "", "real_name", "Name of " + call.get("user")))));
            case "conversations.replies" ->
                Answer.ok(Map.of(
                        "messages", List.of(workspace.find(call.get("channel"), call.get("ts"), "thread_not_found"))));
            case "chat.postMessage" -> {
                ObjectNode message = workspace.post(call);
                tell(withChannelType(message), 0);
                yield Answer.ok(Map.of("channel", call.get("channel"), "ts", message.path("ts")));
            }
            case "chat.update" -> {
                ObjectNode message = workspace.update(call);
                message.putObject("edited").put("ts", workspace.newTs());
                tell(change("message_changed", message).set("message", message.deepCopy()), 0);
                yield Answer.ok(Map.of("ts", call.get("ts")));
            }
            case "reactions.add", "reactions.remove" ->
                workspace.react(call, call.method().endsWith("add"));
            case "assistant.threads.setStatus" -> {
                workspace.find(call.get("channel_id"), call.get("thread_ts"), "invalid_thread_ts");
                yield Answer.ok(Map.of());
            }
            case "files.getUploadURLExternal" -> {
                String id = workspace.beginUpload(call);
                yield Answer.ok(Map.of("file_id", id, "upload_url", url("/upload/" + id)));
            }
            case "upload" -> {
                workspace.upload(call.get("file"), call.body().array());
                yield Answer.raw(200, Map.of(), "OK - " + call.body().limit());
            }
            case "files.completeUploadExternal" -> {
                workspace.completeUpload(call);
                yield Answer.ok(Map.of());
            }
            case "download" -> {
                Attachment file = workspace.files.get(call.get("file"));
                yield new Answer(200, Map.of("Content-Type", file.mediaType()), ByteBuffer.wrap(bytes(file)));
            }
            default -> {
                refusals.add(call.method() + ": unknown_method");
                yield Answer.error("unknown_method");
            }
        };
    }

    private static byte[] bytes(Attachment file) {
        try {
            return file.bytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
