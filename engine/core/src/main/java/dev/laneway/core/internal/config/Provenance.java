package dev.laneway.core.internal.config;

import com.typesafe.config.ConfigOrigin;
import java.util.List;
import java.util.stream.Stream;

/**
 * What went into a value. It is kept in the comments of the value's origin, which is the one thing that follows a value
 * through merges and defaults.
 */
public enum Provenance {
    /** A text from a variable or a file. */
    FILLED_IN,
    /** The absolute name of a file that was read. */
    FILE;

    public ConfigOrigin add(ConfigOrigin origin, String text) {
        return origin.withComments(Stream.concat(origin.comments().stream(), Stream.of(prefix() + text))
                .toList());
    }

    public List<String> of(ConfigOrigin origin) {
        return origin.comments().stream()
                .filter(comment -> comment.startsWith(prefix()))
                .map(comment -> comment.substring(prefix().length()))
                .toList();
    }

    /** No comment in a HOCON file holds a line feed, so none can pass for one of these. */
    private String prefix() {
        return name() + "\n";
    }
}
