package dev.laneway.core.internal.config;

import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigUtil;
import dev.laneway.sdk.SetupException;

/** A key's full path, as errors show it. */
public record Key(String path) {
    public static final Key ROOT = new Key("");

    private static final String MERGED = "merge of ";

    public Key child(String name) {
        return new Key((path.isEmpty() ? "" : path + ".") + ConfigUtil.joinPath(name));
    }

    public Key element(int index) {
        return new Key(path + "[" + index + "]");
    }

    /** The error "file: line: key problem". */
    public SetupException invalid(ConfigOrigin origin, String problem) {
        return new SetupException(describe(origin, problem));
    }

    public String describe(ConfigOrigin origin, String problem) {
        String source = origin.description();
        if (source.startsWith(MERGED)) {
            // The first of several sources has the highest priority, so it is the one to edit.
            source = source.substring(MERGED.length()).split(",", 2)[0];
        }
        return source + ": " + (path.isEmpty() ? "the configuration" : path) + " " + problem;
    }
}
