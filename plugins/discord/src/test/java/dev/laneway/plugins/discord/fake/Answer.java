package dev.laneway.plugins.discord.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

public record Answer(int status, Map<String, String> headers, ByteBuffer body) {
    static final JsonMapper JSON = JsonMapper.shared();

    Answer(int status, Map<String, String> headers, byte[] body) {
        this(status, headers, ByteBuffer.wrap(body));
    }

    static Answer json(int status, Object body) {
        return new Answer(status, Map.of("Content-Type", "application/json"), JSON.writeValueAsBytes(body));
    }

    /** An answer as a proxy might give it. */
    public static Answer raw(int status, Map<String, String> headers, String body) {
        return new Answer(status, headers, body.getBytes(UTF_8));
    }

    static Answer ok(Object body) {
        return json(200, body);
    }

    static Answer noContent() {
        return new Answer(204, Map.of(), new byte[0]);
    }

    /** One of Discord's errors. */
    public static Answer error(int status, int code, String message) {
        return json(status, Map.of("code", code, "message", message));
    }

    public static Answer rateLimited(double seconds, boolean global) {
        return json(429, Map.of("message", "You are being rate limited.", "retry_after", seconds, "global", global))
                .with("Retry-After", Long.toString((long) Math.ceil(seconds)));
    }

    Answer with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Answer(status, more, body);
    }
}
