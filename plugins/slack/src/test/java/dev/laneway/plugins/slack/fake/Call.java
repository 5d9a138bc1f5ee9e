package dev.laneway.plugins.slack.fake;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;

/**
 * A request to the fake.
 *
 * @param method of the Web API, or {@code download} or {@code upload}
 * @param token the bearer token, or empty
 */
public record Call(String method, Map<String, String> arguments, String token, ByteBuffer body) {
    public String get(String name) {
        return arguments.getOrDefault(name, "");
    }

    boolean isOn(String name) {
        return Set.of("true", "1").contains(get(name));
    }
}
