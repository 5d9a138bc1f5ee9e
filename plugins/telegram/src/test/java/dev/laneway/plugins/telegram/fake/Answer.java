package dev.laneway.plugins.telegram.fake;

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

    /** An answer as a proxy might give it. */
    public static Answer raw(int status, Map<String, String> headers, String body) {
        return new Answer(status, headers, body.getBytes(UTF_8));
    }

    static Answer ok(Object result) {
        return new Answer(200, Map.of(), JSON.writeValueAsBytes(Map.of("ok", true, "result", result)));
    }

    /** A Bot API error. */
    public static Answer error(int code, String description) {
        return error(code, description, Map.of());
    }

    public static Answer rateLimited(int seconds) {
        return error(429, "Too Many Requests: retry after " + seconds, Map.of("retry_after", seconds));
    }

    static Answer error(int code, String description, Map<String, ?> parameters) {
        Map<String, Object> body = new HashMap<>(Map.of("ok", false, "error_code", code, "description", description));
        if (!parameters.isEmpty()) {
            body.put("parameters", parameters);
        }
        return new Answer(code, Map.of(), JSON.writeValueAsBytes(body));
    }
}
