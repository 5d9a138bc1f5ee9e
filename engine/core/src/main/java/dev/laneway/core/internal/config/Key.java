package dev.laneway.core.internal.config;

import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigUtil;
import dev.laneway.sdk.SetupException;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A key's full path, as errors show it. */
public record Key(String path) {
    public static final Key ROOT = new Key("");

    private static final String MERGED = "merge of ";
    private static final String NAME = "(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\p{L}\\p{Nd}_-]++)";
    private static final String INDEX = "\\[\\d++]";
    private static final Pattern STEP = Pattern.compile(NAME + "|" + INDEX);

    /** The steps below some key. */
    static final String BELOW = "(?:\\." + NAME + "|" + INDEX + ")*+";

    private static final Pattern DESCRIBED =
            Pattern.compile("(?:: (\\d{1,9})(?:-\\d+)?)?: (?!the configuration )(" + NAME + BELOW + ") ");

    /** The key that a message from {@link #describe} is about. */
    public static Optional<Key> in(String message) {
        Matcher described = DESCRIBED.matcher(message);
        return described.find() ? Optional.of(new Key(described.group(2))) : Optional.empty();
    }

    /** The line that a message from {@link #describe} names, or else a number above all lines. */
    public static int lineIn(String message) {
        Matcher described = DESCRIBED.matcher(message);
        return described.find() && described.group(1) != null
                ? Integer.parseInt(described.group(1))
                : Integer.MAX_VALUE;
    }

    /** The engine gives each named account and agent a section of its own. Their keys are those that the operator wrote. */
    public Key child(String name) {
        if (path.equals("channels") && name.indexOf('/') > 0) {
            String[] parts = name.split("/", 2);
            return child(parts[0]).child("accounts").child(parts[1]);
        }
        if (path.equals("runtimes") && name.indexOf('@') > 0) {
            return new Key("agents.entries").child(name.split("@", 2)[1]).child("settings");
        }
        return new Key((path.isEmpty() ? "" : path + ".") + ConfigUtil.joinPath(name));
    }

    public Key element(int index) {
        return new Key(path + "[" + index + "]");
    }

    /** Its names, quoted as in the path, and its indexes with their brackets. */
    public List<String> steps() {
        return STEP.matcher(path).results().map(MatchResult::group).toList();
    }

    /** The key that is one of {@link #steps} further down. */
    public Key then(String step) {
        return new Key(path.isEmpty() || step.startsWith("[") ? path + step : path + "." + step);
    }

    /** The root is its own parent. */
    public Key parent() {
        List<String> steps = steps();
        return first(steps.subList(0, Math.max(0, steps.size() - 1)));
    }

    /** The outermost list that this key is in, or else the key itself. */
    public Key outsideLists() {
        return first(steps().stream().takeWhile(step -> !step.startsWith("[")).toList());
    }

    /** Whether the other is this key or one below it. */
    public boolean holds(Key other) {
        return path.isEmpty()
                || other.path.equals(path)
                || other.path.startsWith(path + ".")
                || other.path.startsWith(path + "[");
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

    private static Key first(List<String> steps) {
        Key key = ROOT;
        for (String step : steps) {
            key = key.then(step);
        }
        return key;
    }
}
