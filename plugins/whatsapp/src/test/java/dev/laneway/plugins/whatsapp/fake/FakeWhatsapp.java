package dev.laneway.plugins.whatsapp.fake;

import static dev.laneway.plugins.whatsapp.fake.Refusal.require;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.laneway.testkit.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** The Graph API for one business number. A request that breaks a rule is refused, and listed in {@link #refusals}. */
public final class FakeWhatsapp implements AutoCloseable {
    public static final String NUMBER_ID = "106540352242922";
    public static final String NUMBER = "15550100000";
    public static final String TOKEN = "EAAfakeAccessToken0123456789";
    public static final String APP_SECRET = "0123456789abcdef0123456789abcdef";
    public static final String VERIFY_TOKEN = "a-random-verify-token";
    public static final String GROUP = "Y2FwaV9ncm91cDoxNTU1MDEwMDAwMDoxMjAzNjMZD";
    public static final String SIGNATURE = "X-Hub-Signature-256";

    private static final String VERSION = "/v25.0";
    private static final String SCOPE = "US.9";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Deliveries deliveries = new Deliveries();
    private final List<Fault<Call, Answer>> faults = new CopyOnWriteArrayList<>();
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final List<String> refusals = new CopyOnWriteArrayList<>();
    private final List<BotMessage> posted = new CopyOnWriteArrayList<>();
    private final Map<String, Media> media = new HashMap<>();
    private final Map<String, String> authors = new HashMap<>();
    private final Map<String, String> reactions = new HashMap<>();
    private final Set<String> seeTyping = new HashSet<>();
    private volatile boolean tokenExpired;

    public FakeWhatsapp() throws IOException {
        server.setExecutor(task -> Thread.ofPlatform().daemon().start(task));
        server.createContext("/", this::serve);
        server.start();
    }

    public static String scopedId(String number) {
        return SCOPE + number;
    }

    public static String signature(String secret, String body) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            return "sha256=" + HexFormat.of().formatHex(mac.doFinal(body.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    /** The keys of {@code channels.whatsapp} that connect to this fake. */
    public Map<String, Object> settings() {
        return new HashMap<>(Map.of(
                "phoneNumberId", NUMBER_ID,
                "accessToken", TOKEN,
                "appSecret", APP_SECRET,
                "verifyToken", VERIFY_TOKEN,
                "apiUrl", origin() + VERSION));
    }

    public String origin() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public Deliveries deliveries() {
        return deliveries;
    }

    /** Begins a message by the person with this number. */
    public synchronized Draft from(String number) {
        String id = "wamid.IN" + authors.size() + "==";
        authors.put(id, number);
        return new Draft(this, number, id);
    }

    /** A fault for the calls of this {@link Call#kind()}. */
    public Fault<Call, Answer> on(String kind) {
        Fault<Call, Answer> fault = new Fault<>(call -> call.kind().equals(kind));
        faults.add(fault);
        return fault;
    }

    public void expireToken() {
        tokenExpired = true;
    }

    public List<Call> calls(String kind) {
        return calls.stream().filter(call -> call.kind().equals(kind)).toList();
    }

    public List<BotMessage> messages(String chat) {
        return posted.stream().filter(message -> message.chat().equals(chat)).toList();
    }

    public List<String> texts(String chat) {
        return messages(chat).stream()
                .map(BotMessage::text)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    public synchronized List<Media> files(String chat) {
        List<Media> files = new ArrayList<>();
        for (BotMessage message : messages(chat)) {
            if (message.text().isEmpty()) {
                files.add(attached(message.post()));
            }
        }
        return files;
    }

    public synchronized Optional<String> reaction(String messageId) {
        return Optional.ofNullable(reactions.get(messageId)).filter(emoji -> !emoji.isEmpty());
    }

    public synchronized boolean seesTyping(String number) {
        return seeTyping.contains(number);
    }

    public List<String> refusals() {
        return List.copyOf(refusals);
    }

    @Override
    public void close() {
        faults.forEach(Fault::abandon);
        deliveries.close();
        server.stop(0);
    }

    synchronized String keep(String mediaType, byte[] bytes) {
        String id = Integer.toString(7000 + media.size());
        media.put(id, new Media(mediaType, ByteBuffer.wrap(bytes)));
        return id;
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            Call call = classify(exchange, body);
            calls.add(call);
            Supplier<Answer> perform = () -> perform(exchange, call, body);
            Optional<Fault<Call, Answer>> fault =
                    faults.stream().filter(armed -> armed.claims(call)).findFirst();
            Answer answer = (fault.isPresent() ? fault.get().apply(perform) : Optional.of(perform.get()))
                    .orElseThrow(() -> new IOException("The connection is to break"));
            answer.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(answer.status(), answer.body().limit());
            exchange.getResponseBody().write(answer.body().array());
        }
    }

    private static Call classify(HttpExchange exchange, byte[] body) {
        String request =
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
        String own = VERSION + "/" + NUMBER_ID;
        if (request.equals("POST " + own + "/messages")) {
            JsonNode post = JsonMapper.shared().readTree(body);
            return new Call(post.path("status").asString(post.path("type").asString("")), post);
        }
        String kind = Map.of(
                        "GET " + own, "number", "POST " + own + "/media", "upload", "GET /attachments/", "download")
                .getOrDefault(request, request.startsWith("GET " + VERSION + "/") ? "lookup" : request);
        return new Call(kind, MissingNode.getInstance());
    }

    private synchronized Answer perform(HttpExchange exchange, Call call, byte[] body) {
        String shown = header(exchange, "Authorization");
        if (tokenExpired || !shown.equals("Bearer " + TOKEN)) {
            return Answer.error(401, 190, "Malformed access token " + shown.replace("Bearer ", ""));
        }
        String query = requireNonNullElse(exchange.getRequestURI().getQuery(), "");
        try {
            return switch (call.kind()) {
                case "number" -> number(query);
                case "lookup" -> lookUp(exchange.getRequestURI().getPath().substring(VERSION.length() + 1));
                case "download" -> {
                    Media file = requireNonNull(media.get(query.substring("mid=".length())));
                    yield Answer.of(200, file.type(), file.content().array());
                }
                case "upload" -> {
                    Media file = Media.uploaded(header(exchange, "Content-Type"), body);
                    yield Answer.json(
                            200, Map.of("id", keep(file.type(), file.content().array())));
                }
                default -> {
                    require(header(exchange, "Content-Type").equals("application/json"), "Unknown call " + call.kind());
                    PostRules.check(call.body());
                    yield post(call);
                }
            };
        } catch (RuntimeException broken) {
            refusals.add(call.kind() + ": " + broken);
            return Answer.error(400, 100, String.valueOf(broken.getMessage()));
        }
    }

    private static Answer number(String query) {
        String proof = signature(APP_SECRET, TOKEN).replace("sha256=", "appsecret_proof=");
        if (query.contains("appsecret_proof") && !query.contains(proof)) {
            return Answer.error(400, 100, "Invalid appsecret_proof provided in the API argument");
        }
        return Answer.json(
                200,
                query.contains("fields=webhook_configuration")
                        ? Map.of(
                                "id",
                                NUMBER_ID,
                                "webhook_configuration",
                                Map.of("application", "https://bot.example/x"))
                        : Map.of("id", NUMBER_ID, "display_phone_number", "+1 555-010-0000", "verified_name", "Shop"));
    }

    private Answer lookUp(String id) {
        Media file = media.get(id);
        if (file == null) {
            return Answer.error(400, 100, "Unsupported get request. Object with ID '" + id + "' does not exist");
        }
        String url = origin() + "/attachments/?mid=" + id;
        return Answer.json(
                200,
                Map.of(
                        "id",
                        id,
                        "url",
                        url,
                        "mime_type",
                        file.type(),
                        "file_size",
                        file.content().limit()));
    }

    private Answer post(Call call) {
        JsonNode post = call.body();
        if (call.kind().equals("read")) {
            seeTyping.add(author(post));
            return Answer.json(200, Map.of("success", true));
        }
        String chat =
                post.path("to").asString(post.path("recipient").asString("")).replace(SCOPE, "");
        BotMessage message = new BotMessage("wamid.OUT" + calls.size() + "." + posted.size(), chat, post);
        if (call.kind().equals("reaction")) {
            require(author(post.path("reaction")).equals(chat), "The message is of another chat");
            reactions.put(
                    post.at("/reaction/message_id").asString(),
                    post.at("/reaction/emoji").asString());
        } else {
            require(!post.has("context") || !author(post.path("context")).isEmpty(), "The context is malformed");
            require(
                    !message.text().isEmpty() || attached(post).type().startsWith("image/") == post.has("image"),
                    "The file is not of the message's type");
            posted.add(message);
            deliveries.add(Notifications.status(message, "delivered"));
        }
        return Answer.json(
                200, Map.of("messaging_product", "whatsapp", "messages", List.of(Map.of("id", message.id()))));
    }

    private Media attached(JsonNode post) {
        return requireNonNull(media.get(post.findValue("id").asString()), "There is no such media");
    }

    private String author(JsonNode reference) {
        return requireNonNull(authors.get(reference.path("message_id").asString("")), "There is no such message");
    }

    private static String header(HttpExchange exchange, String name) {
        return requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
    }
}
