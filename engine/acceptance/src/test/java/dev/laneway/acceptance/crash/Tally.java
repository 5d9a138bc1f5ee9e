package dev.laneway.acceptance.crash;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** How much of each kind really happened, which shows what a clean result is worth. */
final class Tally {
    private final Map<String, Map<String, Long>> byWay = new LinkedHashMap<>();
    private final Map<String, Long> overall = new LinkedHashMap<>();
    private final List<String> findings = new ArrayList<>();

    /** A count for one way in, which is a channel or the clients. */
    void note(String way, String kind, long count) {
        byWay.computeIfAbsent(kind, first -> new LinkedHashMap<>()).put(way, count);
    }

    void note(String kind, long count) {
        overall.put(kind, count);
    }

    /** A count that must not be zero. */
    void require(String way, String kind, long count) {
        note(way, kind, count);
        if (count == 0) {
            findings.add("never happened: " + kind + ", for " + way);
        }
    }

    void require(String kind, long count) {
        note(kind, count);
        if (count == 0) {
            findings.add("never happened: " + kind);
        }
    }

    List<String> findings() {
        return findings;
    }

    /** As two tables in Markdown. */
    @Override
    public String toString() {
        List<String> ways = byWay.values().stream()
                .flatMap(counts -> counts.keySet().stream())
                .distinct()
                .toList();
        StringJoiner text = new StringJoiner("\n");
        text.add("| | " + String.join(" | ", ways) + " |").add("|---".repeat(ways.size() + 1) + "|");
        byWay.forEach((kind, counts) -> text.add(ways.stream()
                .map(way -> counts.containsKey(way) ? String.valueOf(counts.get(way)) : "")
                .collect(joining(" | ", "| " + kind + " | ", " |"))));
        text.add("").add("| What | Count |").add("|---|---|");
        overall.forEach((kind, count) -> text.add("| " + kind + " | " + count + " |"));
        return text.toString();
    }
}
