package dev.laneway.acceptance.crash;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Patience;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a gateway holds at one moment, as the kernel and the JDK's {@code jcmd} report it. */
record Footprint(Map<Measure, Long> values) {
    /** The collector leaves up to a few MiB of gaps between live objects, and lists them as objects. */
    private static final Pattern FILLER = Pattern.compile("(\\d+)\\s+\\S*jdk\\.internal\\.vm\\.Filler");

    /** What is measured, and by how much it may grow from the middle third of a run to the last. */
    enum Measure {
        HEAP("Live heap, KiB", 512),
        RESIDENT("Resident memory, KiB", 16 * 1024),
        PLATFORM_THREADS("Platform threads", 4),
        VIRTUAL_THREADS("Virtual threads", 8),
        DESCRIPTORS("File descriptors", 8),
        CLASS_LOADERS("Plugins' class loaders", 2),
        CHILDREN("Child processes", 2);

        final String title;
        final long mostGrowth;

        Measure(String title, long mostGrowth) {
            this.title = title;
            this.mostGrowth = mostGrowth;
        }
    }

    /** Counts the live objects by class into a file, which takes a full collection. Resident memory is read before that. */
    static Footprint of(ProcessHandle gateway, Path histogram) throws IOException, InterruptedException {
        Path proc = Path.of("/proc", Long.toString(gateway.pid()));
        String status = Files.readString(proc.resolve("status"));
        Map<Measure, Long> values = new TreeMap<>();
        values.put(Measure.RESIDENT, number(status, "^VmRSS:\\s+(\\d+)"));
        values.put(Measure.PLATFORM_THREADS, number(status, "^Threads:\\s+(\\d+)"));
        values.put(Measure.CHILDREN, gateway.descendants().count());
        try (Stream<Path> open = Files.list(proc.resolve("fd"))) {
            values.put(Measure.DESCRIPTORS, open.count());
        }
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Process counting = new ProcessBuilder(
                        jcmd,
                        "-J-Dsun.tools.attach.attachTimeout=" + Patience.LIMIT.toMillis(),
                        Long.toString(gateway.pid()),
                        "GC.class_histogram")
                .redirectErrorStream(true)
                .redirectOutput(histogram.toFile())
                .start();
        assertThat(counting.waitFor())
                .as("the status of jcmd; see %s", histogram)
                .isZero();
        String objects = Files.readString(histogram);
        long gaps = FILLER.matcher(objects)
                .results()
                .mapToLong(line -> Long.parseLong(line.group(1)))
                .sum();
        values.put(Measure.HEAP, (number(objects, "^Total\\s+\\d+\\s+(\\d+)") - gaps) / 1024);
        values.put(Measure.VIRTUAL_THREADS, number(objects, "(\\d+)\\s+\\d+\\s+java\\.lang\\.VirtualThread "));
        values.put(Measure.CLASS_LOADERS, number(objects, "(\\d+)\\s+\\d+\\s+\\S+\\.IsolatedLoader$"));
        return new Footprint(values);
    }

    /** The first third warms up. Medians, since a sample may meet a burst or a reload. */
    static List<String> check(List<Footprint> samples) {
        return Stream.of(Measure.values())
                .filter(measure -> median(samples, 2, measure) - median(samples, 1, measure) > measure.mostGrowth)
                .map(measure -> "grew: %s, from %d to %d"
                        .formatted(measure.title, median(samples, 1, measure), median(samples, 2, measure)))
                .toList();
    }

    static String table(List<Footprint> samples) {
        StringJoiner text = new StringJoiner("\n");
        text.add("| Median of | First third | Middle third | Last third | May grow by |");
        text.add("|---|---|---|---|---|");
        for (Measure measure : Measure.values()) {
            text.add("| %s | %d | %d | %d | %d |"
                    .formatted(
                            measure.title,
                            median(samples, 0, measure),
                            median(samples, 1, measure),
                            median(samples, 2, measure),
                            measure.mostGrowth));
        }
        return text.toString();
    }

    private static long median(List<Footprint> samples, int third, Measure measure) {
        long[] sorted = samples.subList(third * samples.size() / 3, (third + 1) * samples.size() / 3).stream()
                .mapToLong(sample -> requireNonNull(sample.values.get(measure)))
                .sorted()
                .toArray();
        return sorted[sorted.length / 2];
    }

    private static long number(String text, String pattern) {
        Matcher found = Pattern.compile(pattern, Pattern.MULTILINE).matcher(text);
        assertThat(found.find()).as("a line like %s", pattern).isTrue();
        return Long.parseLong(found.group(1));
    }
}
