package dev.laneway.plugins.slack.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What the fake answers to a request. */
public record Answer(int status, Map<String, String> headers, ByteBuffer body) {
    public static Answer raw(int status, Map<String, String> headers, String body) {
        return new Answer(status, headers, ByteBuffer.wrap(body.getBytes(UTF_8)));
    }

    public static Answer error(String error) {
        return raw(200, Map.of("Content-Type", "application/json"), "{\"ok\":false,\"error\":\"" + error + "\"}");
    }

    public static Answer rateLimited(int seconds) {
        return new Answer(
                429,
                Map.of("Retry-After", String.valueOf(seconds)),
                error("ratelimited").body());
    }

    /** What a file's address gives to whoever may not have the file. */
    public static Answer loginPage() {
        return raw(200, Map.of("Content-Type", "text/html; charset=utf-8"), "<!DOCTYPE html><title>Slack</title>");
    }

    static Answer ok(Map<String, ?> members) {
        ObjectNode json = JsonMapper.shared().valueToTree(members);
        return raw(
                200,
                Map.of("Content-Type", "application/json"),
                json.put("ok", true).toString());
    }

    Answer with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Answer(status, more, body);
    }
}
