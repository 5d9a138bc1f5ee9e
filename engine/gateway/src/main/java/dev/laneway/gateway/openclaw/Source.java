package dev.laneway.gateway.openclaw;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key of OpenClaw's file, present or not. It remembers whether it was used, so that whatever the importer does not
 * know is listed as left out without anybody having to name it.
 */
final class Source {
    /** OpenClaw fills in only names in capitals. Any other <code>${</code> is text there, and must stay text. */
    private static final Pattern NO_VARIABLE = Pattern.compile("\\$\\{(?![A-Z_][A-Z0-9_]*})");

    private final @Nullable ConfigValue value;
    private final String name;
    private final String path;
    private final Map<String, Source> children = new LinkedHashMap<>();
    private boolean used;
    private @Nullable String reason;

    private Source(@Nullable ConfigValue value, String name, String path) {
        this.value = value == null || value.valueType() == ConfigValueType.NULL ? null : value;
        this.name = name;
        this.path = path;
        if (value instanceof ConfigObject section) {
            section.entrySet().stream()
                    .sorted(Comparator.<Map.Entry<String, ConfigValue>>comparingInt(
                                    entry -> entry.getValue().origin().lineNumber())
                            .thenComparing(Map.Entry::getKey))
                    .forEachOrdered(entry -> children.put(entry.getKey(), child(entry.getValue(), entry.getKey())));
        } else if (value instanceof ConfigList list) {
            for (ConfigValue element : list) {
                String index = "[" + children.size() + "]";
                children.put(index, new Source(element, index, path + index));
            }
        }
    }

    static Source root(ConfigObject file) {
        return new Source(file, "", "");
    }

    /** The first of these that is present, as where an account's key outranks its channel's. */
    static Source first(Source... candidates) {
        return Stream.of(candidates).filter(Source::exists).findFirst().orElse(candidates[0]);
    }

    Source at(String... names) {
        Source found = this;
        for (String next : names) {
            Source known = found.isSection() ? found.children.get(next) : null;
            found = known != null ? known : found.child(null, next);
        }
        return found;
    }

    String name() {
        return name;
    }

    boolean exists() {
        return value != null;
    }

    boolean isSection() {
        return value instanceof ConfigObject;
    }

    /** A section's keys, in the order of the file. */
    List<Source> members() {
        return isSection() ? List.copyOf(children.values()) : List.of();
    }

    /** A list's elements. A single value is a list of one. */
    List<Source> elements() {
        if (value instanceof ConfigList) {
            return List.copyOf(children.values());
        }
        return exists() ? List.of(this) : List.of();
    }

    /** This key and all below it. */
    Stream<Source> all() {
        return Stream.concat(Stream.of(this), children.values().stream().flatMap(Source::all));
    }

    /** The text or number as Laneway's file must have it, without counting as a use. */
    Optional<String> peek() {
        if (value == null || value instanceof ConfigObject || value instanceof ConfigList) {
            return Optional.empty();
        }
        // For OpenClaw, which is JavaScript, 3.0 is 3.
        String text = value.unwrapped() instanceof Double number && Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : String.valueOf(value.unwrapped());
        return Optional.of(NO_VARIABLE.matcher(text).replaceAll("\\$\\${"));
    }

    /** As {@link #peek}, for a keyword: in lower case, and empty text if there is none. */
    String word() {
        return peek().orElse("").strip().toLowerCase(Locale.ROOT);
    }

    Optional<String> text() {
        return text(text -> !text.isEmpty());
    }

    /** Uses the text, without the spaces around it, if it is acceptable. */
    Optional<String> text(Predicate<String> acceptable) {
        Optional<String> text = peek().map(String::strip).filter(acceptable);
        if (text.isPresent()) {
            use();
        } else {
            leaveOut("Laneway does not take this value");
        }
        return text;
    }

    Optional<String> oneOf(String... words) {
        return text(unused -> List.of(words).contains(word())).map(unused -> word());
    }

    Optional<Long> number(long min, long max) {
        return text(text -> text.matches("\\d{1,15}") && Long.parseLong(text) >= min && Long.parseLong(text) <= max)
                .map(Long::valueOf);
    }

    /** Uses a switch that is on by default. Whatever is not plainly true counts as off. */
    boolean isOff() {
        use();
        return exists() && !word().equals("true");
    }

    Source use() {
        used = true;
        return this;
    }

    /** Says why this key is not in the result, or not all of it. */
    void leaveOut(String why) {
        reason = why;
    }

    /** One line for each key that was not used. A section of which nothing was used is one key. No line has a value. */
    List<String> leftOut() {
        List<String> lines = new ArrayList<>();
        children.values().forEach(child -> child.listLeftOut(lines));
        return lines;
    }

    private void listLeftOut(List<String> lines) {
        if (value == null) {
            return;
        }
        if (reason != null) {
            lines.add(place(value) + ": " + reason + ".");
        } else if (all().anyMatch(each -> each.exists() && (each.used || each.reason != null))) {
            lines.addAll(leftOut());
        } else if (!isSection() || !children.isEmpty()) {
            lines.add(place(value));
        }
    }

    private String place(ConfigValue present) {
        return present.origin().description().replaceFirst("^merge of ([^,]*).*", "$1") + ": " + path;
    }

    private Source child(@Nullable ConfigValue child, String key) {
        return new Source(child, key, (path.isEmpty() ? "" : path + ".") + ConfigUtil.joinPath(key));
    }
}
