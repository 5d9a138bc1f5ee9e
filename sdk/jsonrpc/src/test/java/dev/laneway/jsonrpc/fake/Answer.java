package dev.laneway.jsonrpc.fake;

import java.util.Map;

/** What a fake answers: a value under the name {@code result} or {@code error}. */
public record Answer(String name, Object value) {
    public static Answer result(Object value) {
        return new Answer("result", value);
    }

    public static Answer error(int code, String message) {
        return new Answer("error", Map.of("code", code, "message", message));
    }

    public static Answer error(int code, String message, Object data) {
        return new Answer("error", Map.of("code", code, "message", message, "data", data));
    }
}
