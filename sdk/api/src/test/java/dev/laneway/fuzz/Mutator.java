package dev.laneway.fuzz;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Damages sound samples a little, so that most of the result still gets deep into its parser. It adds no address. */
public final class Mutator {
    private static final Pattern JSON_TOKEN =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[\\]{}:,]|[^\\s\\[\\]{}:,\"]++");

    private static final List<String> ODD_PIECES = List.of(
            " ",
            "\n",
            "\n\n",
            "\r",
            "\t",
            "\0",
            "\u001b",
            "\u2028",
            "\uFEFF",
            "\uFFFC",
            "\ud83d",
            "\ude00",
            "😀",
            "語",
            "。",
            "İ",
            "\"",
            "'",
            "\\",
            "\\u12",
            "{",
            "}",
            "[",
            "]",
            "(",
            ")",
            "<",
            ">",
            ",",
            ":",
            ";",
            "=",
            "-",
            "+",
            ".",
            "/",
            "*",
            "**",
            "_",
            "~~",
            "`",
            "```",
            "|",
            "#",
            "@",
            "&",
            "!",
            "?",
            "%",
            "%zz",
            "$",
            "$1",
            "${",
            "0",
            "-1",
            "99999999999999999999");

    private static final List<String> ODD_VALUES = Stream.concat(
                    Stream.of("""
                            null true false 0 -1 1.5 2147483647 -2147483648 9223372036854775807 -9223372036854775808
                            99999999999999999999999 1e999 1e999999999 1e-999999999 1e99999999999
                            "" "\\u0020" "0" "-1" "NaN" "1e999" "9223372036854775807" "\\u0000" "\\ud800" "*" "😀"
                            "-999999999-01-01T00:00:00Z" [] [null] [[]] [{}] ["a",1] {} {"":null}""".split("\\s+", -1)),
                    Stream.of(
                            quoted("x".repeat(5000)),
                            // Three within each other are past Gson's depth, and within that of the fakes' Jackson.
                            "[".repeat(150) + "]".repeat(150),
                            "{\"a\":".repeat(150) + "1" + "}".repeat(150)))
            .toList();

    private final Random random;
    private int samples;

    Mutator(long seed) {
        random = new Random(seed);
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    public boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    /** One of the samples, with each {@code №} replaced by a number that no earlier one got. */
    public String numbered(List<String> choices) {
        return pick(choices).replace("№", Integer.toString(++samples));
    }

    /** With pieces put in, left out, copied or repeated very often. */
    public String text(String sample) {
        StringBuilder text = new StringBuilder(sample);
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int start = random.nextInt(text.length() + 1);
            int end = Math.min(text.length(), start + 1 + random.nextInt(4));
            switch (random.nextInt(12)) {
                case 0, 1 -> text.delete(start, end);
                case 2, 3 -> text.insert(random.nextInt(text.length() + 1), text.substring(start, end));
                case 4 -> text.setLength(start);
                case 5 ->
                    text.insert(
                            start,
                            (oneIn(2) ? text.substring(start, end) : pick(ODD_PIECES))
                                    .repeat(pick(List.of(3, 70, 3000))));
                case 6, 7 -> text.replace(start, end, pick(ODD_PIECES));
                default -> text.insert(start, pick(ODD_PIECES));
            }
        }
        return text.toString();
    }

    /** Still a JSON object, but with members that are missing, odd, damaged or in the wrong place. It is on one line. */
    public String json(String sample) {
        List<String> tokens = tokensOf(sample);
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int start = anyValue(tokens);
            List<String> value = tokens.subList(start, endOfValue(tokens, start));
            int kind = random.nextInt(10);
            if (kind < 2 && tokens.get(start - 1).equals(":")) {
                tokens.set(start - 2, quoted("other" + start));
                continue;
            }
            String changed = pick(ODD_VALUES);
            if (kind == 2) {
                int other = anyValue(tokens);
                changed = String.join("", tokens.subList(other, endOfValue(tokens, other)));
            } else if (kind > 6 && value.getFirst().startsWith("\"")) {
                changed = quoted(text(unquoted(value.getFirst())));
            }
            value.clear();
            value.addAll(tokensOf(changed));
        }
        return String.join("", tokens);
    }

    /** As {@link #json}, and at times no object, or no JSON at all. */
    public String jsonOrWorse(String sample) {
        return oneIn(5) ? (oneIn(4) ? pick(ODD_VALUES) : text(sample)) : json(sample);
    }

    public byte[] bytes(byte[] sample) {
        byte[] bytes = oneIn(6) ? Arrays.copyOf(sample, 1 + random.nextInt(2 * sample.length)) : sample.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            bytes[random.nextInt(bytes.length)] =
                    pick(List.of(0, 1, 127, 128, 255, random.nextInt(256))).byteValue();
        }
        return bytes;
    }

    /** As a JSON string in ASCII. */
    static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (next == '"' || next == '\\') {
                json.append('\\').append(next);
            } else if (next < ' ' || next > '~') {
                json.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                json.append(next);
            }
        }
        return json.append('"').toString();
    }

    /** Other escapes than that of a quote stay as they were written, which is only more damage. */
    private static String unquoted(String json) {
        return json.substring(1, json.length() - 1).replace("\\\"", "\"");
    }

    private static List<String> tokensOf(String json) {
        return JSON_TOKEN
                .matcher(json)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Where some value other than the whole begins. The sample must have one. */
    private int anyValue(List<String> tokens) {
        return pick(IntStream.range(1, tokens.size() - 1)
                .filter(at ->
                        !"]}:,".contains(tokens.get(at)) && !tokens.get(at + 1).equals(":"))
                .boxed()
                .toList());
    }

    private static int endOfValue(List<String> tokens, int start) {
        int end = start;
        int depth = 0;
        do {
            depth += switch (tokens.get(end++)) {
                case "[", "{" -> 1;
                case "]", "}" -> -1;
                default -> 0;
            };
        } while (depth > 0);
        return end;
    }
}
