package dev.laneway.core.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.File;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells secrets from other settings. It goes by names, since it must serve every plugin's keys and any variable. */
public final class SecretValues {
    private static final int SHORTEST = 8;
    private static final int SHORTEST_PART = 16;

    private static final Pattern SECRET_NAME = Pattern.compile(
            ".*(token|secret|password|passwd|passphrase|credentials?|authorization|cookie|(api|secret|private|access)key)");

    /** Names that harmless values have too, so the value must look generated. */
    private static final Pattern DOUBTFUL_NAME = Pattern.compile(
            "(.*[-_.a-z])?(Key|Auth|Pass|Sig|Signature)|(?i:(.*[-_.])?(key|auth|pass|pat|sig|signature))");

    private static final Pattern HARMLESS_KEY = Pattern.compile(".*(session|public|publishable|idempotency)key");
    private static final Pattern GENERATED = Pattern.compile("(?=.*[0-9])(?=.*[A-Za-z]).{16,}", Pattern.DOTALL);

    /** A plain word, or what people write for a server that needs no key. Masking it would only garble text. */
    private static final Pattern PLAIN = Pattern.compile(
            "[A-Z]?[a-z]{1,11}|(?i)((sk|not?|none|null|empty|dummy|unused|ignored"
                    + "|placeholder|any|anything|local|api|key|token|needed|required|used|lm|studio|llama|cpp|change|me|x++)[-_. ]?){1,6}");

    private static final Pattern ADDRESS = Pattern.compile(
            "(?i)[a-z][a-z0-9+.:-]*://(?:[^/:@\\s]*+(?::([^/\\s]*))?@)?[^/?\\s]*+([^?\\s]*+)(?:\\?(\\S*+))?");

    /** Such as the last part of a webhook's address. */
    private static final Pattern SECRET_SEGMENT = Pattern.compile("(?=.*[0-9])[\\w=-]*?[A-Za-z0-9]{20}[\\w=-]*+");

    /** An argument such as {@code --token=VALUE}, {@code KEY=VALUE} or {@code Authorization: VALUE}. */
    private static final Pattern ASSIGNMENT = Pattern.compile("([\\w.-]++)(?:=|: *+)(.+)");

    private static final Splitter PARTS = Splitter.onPattern("[\\s:;=,]+");

    private final List<String> found = new ArrayList<>();

    private SecretValues() {}

    /** The secrets among nested maps, lists and texts. */
    public static List<String> in(Map<String, ?> settings) {
        SecretValues search = new SecretValues();
        search.visit("", settings);
        return search.found;
    }

    /** What to mask of a value that is meant as a secret: itself, and any long part that could be quoted alone. */
    public static List<String> of(String value) {
        SecretValues search = new SecretValues();
        search.add(value);
        return search.found;
    }

    private void visit(String name, @Nullable Object value) {
        switch (value) {
            case Map<?, ?> section -> section.forEach((key, child) -> visit(String.valueOf(key), child));
            case List<?> list -> visitList(name, list);
            case String text -> visitText(name, text.strip());
            case Number number -> visitText(name, number.toString());
            case null, default -> {}
        }
    }

    /** A list may be a program's arguments, where an option names the value after it. */
    private void visitList(String name, List<?> list) {
        String option = "";
        for (Object element : list) {
            visit(name, element);
            String text = element instanceof String argument ? argument : "";
            Matcher assignment = ASSIGNMENT.matcher(text);
            if (assignment.matches()) {
                visitText(assignment.group(1), assignment.group(2));
            }
            if (!text.startsWith("-")) {
                visitText(option, text);
            }
            option = text.startsWith("-") ? text : "";
        }
    }

    private void visitText(String name, String text) {
        Matcher address = ADDRESS.matcher(text);
        if (address.matches()) {
            visitAddress(address);
        } else if (isSecret(name, text) && !(text.startsWith("/") && new File(text).exists())) {
            add(text);
        }
    }

    private void visitAddress(Matcher address) {
        if (address.group(1) != null) {
            add(address.group(1));
            add(decoded(address.group(1)));
        }
        Splitter.on('/')
                .splitToStream(address.group(2))
                .filter(segment -> segment.length() < 1000
                        && SECRET_SEGMENT.matcher(segment).matches())
                .forEach(this::add);
        for (String pair : Splitter.on('&').split(address.group(3) == null ? "" : address.group(3))) {
            Matcher assignment = ASSIGNMENT.matcher(pair);
            if (assignment.matches() && isSecret(assignment.group(1), assignment.group(2))) {
                add(assignment.group(2));
                add(decoded(assignment.group(2)));
            }
        }
    }

    private static boolean isSecret(String name, String value) {
        String letters = name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
        return SECRET_NAME.matcher(letters).matches()
                || (DOUBTFUL_NAME.matcher(name).matches()
                        && !HARMLESS_KEY.matcher(letters).matches()
                        && GENERATED.matcher(value).matches());
    }

    private void add(String written) {
        String value = written.strip().replaceFirst("^(?i)(bearer|basic|bot|token) +", "");
        if (value.length() >= SHORTEST && !PLAIN.matcher(value).matches()) {
            found.add(value);
            PARTS.splitToStream(value)
                    .filter(part -> part.length() >= SHORTEST_PART
                            && GENERATED.matcher(part).matches())
                    .forEach(found::add);
        }
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }
}
