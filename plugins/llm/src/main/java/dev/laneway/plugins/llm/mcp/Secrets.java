package dev.laneway.plugins.llm.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.plugins.llm.config.McpAddress;
import java.net.URLDecoder;
import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Takes what may be secret in a server's address and headers out of the server's own words. */
final class Secrets {
    private static final int SHORTEST = 6;
    private static final int LONGEST_ERROR = 1000;
    private static final Pattern TELLING_NAME = Pattern.compile("(?i)auth|key|token|secret|pass|cookie|credential|sig");
    private static final Pattern TELLING_VALUE = Pattern.compile("(?=.*[0-9])\\S{16,}|[A-Za-z]{24,}");
    /** Hiding a part of a secret first would leave its rest unrecognized. */
    private static final Comparator<String> LONGEST_FIRST =
            Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder());

    private final Set<String> possible = new TreeSet<>(LONGEST_FIRST);
    private final Set<String> likely = new TreeSet<>(LONGEST_FIRST);

    Secrets(McpAddress address) {
        address.headers().forEach((name, value) -> {
            add(name, value);
            // A server may quote only the token of "Bearer token", or one value of a cookie.
            for (String part : value.replaceFirst("^[A-Za-z]+ +", "").split("; *", -1)) {
                add(name, part);
                add(name, part.substring(part.indexOf('=') + 1));
            }
        });
        for (String segment : address.url().getRawPath().split("/", -1)) {
            addEncoded("", segment);
        }
        for (String pair :
                Objects.requireNonNullElse(address.url().getRawQuery(), "").split("&", -1)) {
            int equals = pair.indexOf('=');
            addEncoded(pair.substring(0, equals + 1), pair.substring(equals + 1));
        }
    }

    /** One short line, without any of the values. */
    String hideInError(String text) {
        String line = hide(possible, text).replaceAll("[\\p{Cc}\\s\\v]+", " ").strip();
        return line.length() <= LONGEST_ERROR ? line : line.substring(0, LONGEST_ERROR) + "...";
    }

    /** Leaves values that look harmless, such as a project's name, because the model needs a tool's output whole. */
    String hideInOutput(String text) {
        return hide(likely, text);
    }

    private void addEncoded(String name, String value) {
        add(name, value);
        add(name, URLDecoder.decode(value, UTF_8));
    }

    private void add(String name, String value) {
        if (value.length() >= SHORTEST) {
            possible.add(value);
            if (TELLING_NAME.matcher(name).find()
                    || TELLING_VALUE.matcher(value).matches()) {
                likely.add(value);
            }
        }
    }

    private static String hide(Set<String> secrets, String text) {
        String hidden = text;
        for (String secret : secrets) {
            hidden = hidden.replace(secret, "***");
        }
        return hidden;
    }
}
