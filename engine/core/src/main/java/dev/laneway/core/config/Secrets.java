package dev.laneway.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import dev.laneway.core.internal.config.SecretValues;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The values that must show nowhere. An engine masks them in replies, tool results and events; a program that writes a log
 * passes each line through {@link #mask}. None is ever forgotten, since a key that has been replaced may still work. Any
 * thread may call these methods.
 */
public final class Secrets {
    private static final String MASK = "***";
    private static final int BUCKETS = 128;

    private final Set<String> known = new HashSet<>();
    private volatile Index index = Index.of(Set.of());

    /** Adds the values whose keys say that they are secret, such as {@code botToken}, and the passwords in addresses. */
    public void addAllIn(Config config) {
        addAll(SecretValues.in(config.root().unwrapped()));
    }

    /** As {@link #addAllIn(Config)}, for variables such as {@code MODEL_API_KEY}. */
    public void addAllIn(Map<String, String> environment) {
        addAll(SecretValues.in(environment));
    }

    /** Adds a value, unless it is too short or too plain to be told from ordinary text. */
    public void add(String value) {
        addAll(SecretValues.of(value));
    }

    /** The text with {@code ***} for each secret. */
    public String mask(String text) {
        Index current = index;
        if (current.longest == 0) {
            return text;
        }
        StringBuilder masked = null;
        int copiedTo = 0;
        for (int at = 0; at < text.length(); at++) {
            int end = current.endOfSecretAt(text, at);
            // Secrets that overlap become one mask, or the rest of the second would show.
            if (end > at && end > copiedTo) {
                masked = masked == null ? new StringBuilder(text.length()) : masked;
                if (at >= copiedTo) {
                    masked.append(text, copiedTo, at).append(MASK);
                }
                copiedTo = end;
            }
        }
        return masked == null
                ? text
                : masked.append(text, copiedTo, text.length()).toString();
    }

    /** The length of the longest, or zero if there is none. */
    public int longest() {
        return index.longest;
    }

    private synchronized void addAll(Collection<String> values) {
        for (String value : values) {
            // As it would stand in an address, and in JSON.
            known.addAll(List.of(
                    value,
                    URLEncoder.encode(value, UTF_8),
                    value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")));
        }
        index = Index.of(known);
    }

    /** The secrets by their first character, so that most characters of a text cost one look. */
    private static final class Index {
        private final String[][] byFirst = new String[BUCKETS][];
        private int longest;

        static Index of(Set<String> secrets) {
            Index index = new Index();
            List<List<String>> buckets = new ArrayList<>();
            for (int i = 0; i < BUCKETS; i++) {
                buckets.add(new ArrayList<>());
            }
            for (String secret : secrets) {
                buckets.get(secret.charAt(0) % BUCKETS).add(secret);
                index.longest = Math.max(index.longest, secret.length());
            }
            for (int i = 0; i < BUCKETS; i++) {
                index.byFirst[i] = buckets.get(i).toArray(String[]::new);
            }
            return index;
        }

        int endOfSecretAt(String text, int at) {
            int end = at;
            for (String secret : byFirst[text.charAt(at) % BUCKETS]) {
                if (text.startsWith(secret, at)) {
                    end = Math.max(end, at + secret.length());
                }
            }
            return end;
        }
    }
}
