package dev.laneway.sdk.runtime;

import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An operator's choice of the tools that an agent has, and of those that need approval. The engine applies one to the
 * plugins' tools. A runtime may apply one to tools of its own.
 *
 * <p>Each entry is a name in which {@code *} stands for any text. The strictest list that matches decides. An entry of
 * {@code ask} or {@code askAdmin} also allows its tools, except a lone {@code *}, which covers only what is allowed anyway.
 */
public final class ToolPolicy {
    /** What becomes of a call. */
    public enum Rule {
        ALLOW,
        /** The turn's sender, or an admin, approves each call. */
        ASK,
        ASK_ADMIN,
        /** The tool is not offered, and cannot be called. */
        DENY
    }

    private final List<Entry> entries;
    private final String prefix;

    private ToolPolicy(List<Entry> entries, String prefix) {
        this.entries = entries;
        this.prefix = prefix;
    }

    public static ToolPolicy of(List<String> allow, List<String> deny, List<String> ask, List<String> askAdmin) {
        return new ToolPolicy(
                Stream.of(
                                Entry.all(allow, Rule.ALLOW),
                                Entry.all(ask, Rule.ASK),
                                Entry.all(askAdmin, Rule.ASK_ADMIN),
                                Entry.all(deny, Rule.DENY))
                        .flatMap(List::stream)
                        .toList(),
                "");
    }

    /** The same policy, whose entries may also begin with the prefix that a model sees before each name. */
    public ToolPolicy withPrefix(String prefix) {
        return new ToolPolicy(entries, prefix);
    }

    public Rule ruleFor(String name) {
        List<Entry> matching =
                entries.stream().filter(entry -> entry.matches(prefix, name)).toList();
        return matching.stream().anyMatch(entry -> entry.rule == Rule.ALLOW || !entry.isEverything())
                ? matching.getLast().rule
                : Rule.DENY;
    }

    /** The entries that match none of the names, and so are probably mistyped. */
    public List<String> unmatched(Collection<String> names) {
        return entries.stream()
                .filter(entry -> !entry.isEverything() && names.stream().noneMatch(name -> entry.matches(prefix, name)))
                .map(Entry::text)
                .distinct()
                .toList();
    }

    private record Entry(String text, Pattern pattern, Rule rule) {
        static List<Entry> all(List<String> texts, Rule rule) {
            return texts.stream()
                    .map(String::strip)
                    .map(text -> new Entry(text, patternOf(text), rule))
                    .toList();
        }

        /** Stars in a row count as one, since each further one would multiply the ways to fail. */
        private static Pattern patternOf(String text) {
            return Pattern.compile(
                    Stream.of(text.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*")),
                    Pattern.DOTALL);
        }

        boolean isEverything() {
            return text.equals("*");
        }

        boolean matches(String prefix, String name) {
            return pattern.matcher(name).matches()
                    || (text.startsWith(prefix)
                            && pattern.matcher(prefix + name).matches());
        }
    }
}
