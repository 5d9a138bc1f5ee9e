package dev.laneway.gateway.home;

import dev.laneway.gateway.console.Printable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Writes a configuration as a person would. No text in it can drive the terminal that shows it. */
public final class Json5Text {
    private static final Pattern PLAIN_KEY = Pattern.compile("[A-Za-z]\\w*");
    private static final int LONGEST_ON_ONE_LINE = 70;

    /** A file in UTF-8 can hold a lone surrogate only as an escape. */
    private static final Pattern HALF_OF_A_PAIR = Pattern.compile("\\p{Cs}");

    private Json5Text() {}

    /** Takes maps, collections, texts, numbers, flags and nulls, in the order in which they are to stand. */
    public static String of(Map<String, ?> settings) {
        return rows("{", members(settings), "}\n");
    }

    /** The value that stands for exactly this text, whatever <code>${</code> it holds. */
    public static String literal(String text) {
        return text.replace("${", "$${");
    }

    private static String value(@Nullable Object value) {
        if (value instanceof Map<?, ?> section) {
            List<String> members = members(section);
            return members.isEmpty() ? "{}" : fits(members) ? "{ " + line(members) + " }" : rows("{", members, "}");
        }
        if (value instanceof Collection<?> list) {
            List<String> elements = list.stream().map(Json5Text::value).toList();
            return fits(elements) ? "[" + line(elements) + "]" : rows("[", elements, "]");
        }
        return HALF_OF_A_PAIR
                .matcher(Printable.lines(JsonMapper.shared().writeValueAsString(value)))
                .replaceAll(half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)));
    }

    private static List<String> members(Map<?, ?> section) {
        return section.entrySet().stream()
                .map(member -> key(String.valueOf(member.getKey())) + ": " + value(member.getValue()))
                .toList();
    }

    private static String key(String name) {
        return PLAIN_KEY.matcher(name).matches() ? name : value(name);
    }

    private static String line(List<String> parts) {
        return String.join(", ", parts);
    }

    private static String rows(String open, List<String> parts, String close) {
        return parts.stream().map(part -> (part + ",").indent(2)).collect(Collectors.joining("", open + "\n", close));
    }

    private static boolean fits(List<String> parts) {
        String line = line(parts);
        return line.length() <= LONGEST_ON_ONE_LINE && !line.contains("\n");
    }
}
