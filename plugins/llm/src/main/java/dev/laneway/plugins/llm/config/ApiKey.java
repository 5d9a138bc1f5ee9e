package dev.laneway.plugins.llm.config;

import dev.laneway.sdk.SetupException;
import java.util.regex.Pattern;

/** A secret that does not print itself, and can take itself out of a provider's words. */
public final class ApiKey {
    private static final int RECOGNIZABLE_LENGTH = 8;

    /** What people write for a server that needs no key. Hiding such a word would only garble a message. */
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "(?i)(sk-)?(none|null|empty|dummy|unused|ignored|placeholder|any(thing)?|local|test|key|n/?a|x+|-|ollama|lm-?studio"
                    + "|llama(\\.cpp)?|vllm|not?[-_]?(api[-_]?)?(key|needed|required|used)([-_](needed|required))?)");

    private final String value;
    private final String source;
    private final Pattern echo;

    ApiKey(String value, String source) {
        // The HTTP client would quote the key when it refused such a header.
        if (!value.matches("[!-~]+")) {
            throw new SetupException(source + " holds a space, a line break or another character that no API key has");
        }
        this.value = value;
        this.source = source;
        // Providers also echo a key with its middle masked or its end cut. A short key may be part of a harmless word.
        echo = Pattern.compile(
                value.length() < RECOGNIZABLE_LENGTH
                        ? "(?<!\\p{Alnum})" + Pattern.quote(value) + "(?!\\p{Alnum})"
                        : Pattern.quote(value.substring(0, RECOGNIZABLE_LENGTH)) + "\\S*");
    }

    public String value() {
        return value;
    }

    /** The setting or variable that it came from. */
    public String source() {
        return source;
    }

    public String hideIn(String text) {
        return PLACEHOLDER.matcher(value).matches() ? text : echo.matcher(text).replaceAll("***");
    }

    @Override
    public String toString() {
        return "the key from " + source;
    }
}
