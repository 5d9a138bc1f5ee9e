package dev.laneway.plugins.whatsapp.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** What the fake sends back. */
public record Answer(int status, Map<String, String> headers, ByteBuffer body) {
    public static Answer error(int status, int code, String message) {
        return json(
                status,
                Map.of(
                        "error",
                        Map.of(
                                "message",
                                "(#" + code + ") " + message,
                                "type",
                                "OAuthException",
                                "code",
                                code,
                                "error_data",
                                Map.of("messaging_product", "whatsapp", "details", "Details of " + code + "."))));
    }

    public static Answer page(int status) {
        return of(status, "text/html", "<html>Sorry</html>".getBytes(UTF_8));
    }

    public static Answer json(int status, Object body) {
        return of(status, "application/json", JsonMapper.shared().writeValueAsBytes(body));
    }

    static Answer of(int status, String mediaType, byte[] body) {
        return new Answer(status, Map.of("Content-Type", mediaType), ByteBuffer.wrap(body));
    }
}
