package dev.laneway.plugins.llm.config;

import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which tools a model may have, by name. A {@code *} stands for any text, and a denial wins. */
public record ToolFilter(List<String> allow, List<String> deny) {
    public ToolFilter {
        allow = allow.stream().map(String::strip).toList();
        deny = deny.stream().map(String::strip).toList();
    }

    /** An entry may also begin with the prefix that the model sees before the name. */
    public boolean permits(String prefix, String name) {
        return allow.stream().anyMatch(entry -> matches(entry, prefix, name))
                && deny.stream().noneMatch(entry -> matches(entry, prefix, name));
    }

    /** The entries that match none of the names, and so are probably mistyped. */
    public List<String> unmatched(String prefix, Collection<String> names) {
        return Stream.concat(allow.stream(), deny.stream())
                .filter(entry -> !entry.equals("*") && names.stream().noneMatch(name -> matches(entry, prefix, name)))
                .distinct()
                .toList();
    }

    private static boolean matches(String entry, String prefix, String name) {
        Pattern pattern = Pattern.compile(
                Stream.of(entry.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*")),
                Pattern.DOTALL);
        return pattern.matcher(name).matches()
                || (entry.startsWith(prefix) && pattern.matcher(prefix + name).matches());
    }
}
