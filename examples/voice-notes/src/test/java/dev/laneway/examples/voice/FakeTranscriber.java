package dev.laneway.examples.voice;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.laneway.sdk.Attachment;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** OpenAI's {@code POST /v1/audio/transcriptions}, as its reference describes it. It hears only {@link #voice}. */
final class FakeTranscriber implements AutoCloseable {
    static final String KEY = "test-key";

    /** What a voice note says if it is never to be answered. */
    static final String ENDLESS = "endless";

    /** Bytes that a client would damage by treating them as text. */
    private static final String OGG = "OggS\0\u00ff\r\n";

    private static final Set<String> MODELS = Set.of("whisper-1", "gpt-4o-transcribe", "gpt-4o-mini-transcribe");
    private static final Pattern FORM = Pattern.compile("multipart/form-data; boundary=([\\w-]{1,70})");
    private static final Pattern PART = Pattern.compile(
            "(?s)\r\nContent-Disposition: form-data; name=\"(\\w+)\"(?:; filename=\"([^\"\r\n]*)\")?\r\n(?:Content-Type: [^\r\n]+\r\n)?\r\n(.*)");

    private final HttpServer server;

    FakeTranscriber() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::answer);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.start();
    }

    /** Named as Telegram names one, which is not among the reference's formats. */
    static Attachment voice(String said) {
        return Attachment.of(
                "file_1.oga",
                "audio/ogg; codecs=opus",
                (OGG + new String(said.getBytes(UTF_8), ISO_8859_1)).getBytes(ISO_8859_1));
    }

    String baseUrl() {
        return "http://localhost:" + server.getAddress().getPort() + "/v1";
    }

    private void answer(HttpExchange exchange) throws IOException {
        try {
            String said = hear(exchange);
            if (!said.equals(ENDLESS)) {
                respond(exchange, 200, "{\"text\":\"" + said + "\",\"usage\":{\"type\":\"duration\",\"seconds\":1}}");
            }
        } catch (Refusal refusal) {
            respond(
                    exchange,
                    refusal.status,
                    "{\"error\":{\"message\":\"" + refusal.getMessage() + "\",\"type\":\"invalid_request_error\"}}");
        }
    }

    private static String hear(HttpExchange exchange) throws IOException {
        String body = "\r\n" + new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1);
        require(
                (exchange.getRequestMethod() + " " + exchange.getRequestURI()).equals("POST /v1/audio/transcriptions"),
                404,
                "no such path");
        String key = exchange.getRequestHeaders().getFirst("Authorization");
        require(("Bearer " + KEY).equals(key), 401, "wrong key: " + key);
        Matcher form = FORM.matcher(String.valueOf(exchange.getRequestHeaders().getFirst("Content-Type")));
        require(form.matches(), 400, "not a form");
        String[] parts = body.split("\r\n--" + form.group(1), -1);
        require(parts[0].isEmpty() && parts[parts.length - 1].strip().equals("--"), 400, "a boundary is missing");
        Map<String, String> fields = new HashMap<>();
        for (int i = 1; i < parts.length - 1; i++) {
            Matcher part = PART.matcher(parts[i]);
            require(part.matches(), 400, "a malformed part");
            require(
                    !part.group(1).equals("file")
                            || String.valueOf(part.group(2)).matches(".*\\.(flac|mp3|mp4|mpeg|mpga|m4a|ogg|wav|webm)"),
                    400,
                    "unknown format");
            fields.put(part.group(1), part.group(3));
        }
        require(fields.keySet().equals(Set.of("file", "model")), 400, "wrong fields");
        require(MODELS.contains(fields.get("model")), 400, "unknown model");
        require(fields.get("file").startsWith(OGG), 400, "the audio cannot be decoded");
        return new String(fields.get("file").substring(OGG.length()).getBytes(ISO_8859_1), UTF_8);
    }

    private static void require(boolean holds, int status, String message) {
        if (!holds) {
            throw new Refusal(status, message);
        }
    }

    private static void respond(HttpExchange exchange, int status, String json) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(json.getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static final class Refusal extends RuntimeException {
        final int status;

        Refusal(int status, String message) {
            super(message);
            this.status = status;
        }
    }
}
