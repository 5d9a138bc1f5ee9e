package dev.laneway.benchmarks.gateway;

import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.laneway.benchmarks.rig.Sample;
import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Measures gateways one after another, and prints a Markdown table. The script {@code compare} starts it. */
public final class SideBySide {
    private static final String USAGE =
            "Usage: compare [--quick] [--no-relay] [--openclaw PROGRAM] [--laneway ANOTHER-LAUNCHER]...";

    private final Map<Contender, Figures> figures = new LinkedHashMap<>();
    private @Nullable Figures own;
    private @Nullable Figures openClaw;

    private SideBySide() {}

    /** The first argument is the launcher of the Laneway that is judged. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Locale.setDefault(Locale.ROOT);
        List<String> words = new ArrayList<>(List.of(arguments));
        Figures.Pace pace = words.remove("--quick") ? Figures.Pace.QUICK : Figures.Pace.FULL;
        List<Contender> contenders =
                new ArrayList<>(List.of(new Contender.Laneway("Laneway", program(words.removeFirst()))));
        if (!words.remove("--no-relay")) {
            contenders.add(new Contender.Relay());
        }
        while (!words.isEmpty()) {
            String option = words.removeFirst();
            if (words.isEmpty() || !List.of("--openclaw", "--laneway").contains(option)) {
                exit(USAGE);
            }
            Path program = program(words.removeFirst());
            contenders.add(
                    option.equals("--openclaw")
                            ? openClaw(program)
                            : new Contender.Laneway(program.toString(), program));
        }
        SideBySide table = new SideBySide();
        for (Contender contender : contenders) {
            table.measure(contender, pace);
        }
        table.print();
    }

    private static Path program(String path) {
        if (!Files.isExecutable(Path.of(path))) {
            exit(path + " is not a program.");
        }
        return Path.of(path).toAbsolutePath();
    }

    private static Contender openClaw(Path program) throws IOException {
        if (NetworkInterface.networkInterfaces().anyMatch(it -> !it.getName().equals("lo"))) {
            exit("OpenClaw is measured only in a network namespace that has nothing but loopback.");
        }
        return new Contender.OpenClaw(program);
    }

    private static void exit(String why) {
        System.err.println(why);
        System.exit(2);
    }

    private void measure(Contender contender, Figures.Pace pace) throws IOException, InterruptedException {
        System.err.println("Measuring " + contender.name() + ".");
        Path home = Files.createTempDirectory(Path.of(System.getProperty("java.io.tmpdir")), "gateway");
        try {
            Figures taken = Figures.take(contender, home, pace);
            figures.put(contender, taken);
            own = own == null ? taken : own;
            openClaw = contender instanceof Contender.OpenClaw ? taken : openClaw;
        } finally {
            MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private void print() {
        System.out.println(figures.keySet().stream()
                .map(Contender::name)
                .collect(joining(" | ", "| | ", " | Laneway to OpenClaw | Target |")));
        System.out.println("|---".repeat(figures.size() + 3) + "|");
        row("Turns a second, 16 sessions", Figures::turnsASecond, 500);
        row("The same, in the first round after a start", it -> one(it.coldTurnsASecond()), 0);
        row("CPU time of a turn, ms", it -> one(it.cpuMillisATurn()), 0);
        row("Send to model request, median, ms", Figures::millisToModel, 1 / 200.0);
        row("Launch to handshake, s", Figures::secondsToHandshake, 1 / 12.0);
        row("Idle resident memory, MiB", it -> one(it.idleMiB()), 1 / 9.0);
        row("Resident memory after the load, MiB", it -> one(it.miBAfterLoad()), 1 / 7.0);
        row("A request to the model, kB", it -> one(it.requestBytes() / 1e3), 0);
    }

    /** @param target the least ratio if it is above one, the greatest if it is below, and zero for none */
    private void row(String what, Function<Figures, Sample> figure, double target) {
        String cells =
                figures.values().stream().map(figure).map(SideBySide::cell).collect(joining(" | "));
        String verdict = " | ";
        if (own != null && openClaw != null) {
            double ratio = figure.apply(own).median() / figure.apply(openClaw).median();
            boolean isMet = target > 1 ? ratio >= target : ratio <= target;
            verdict = ratio(ratio) + " | " + (target == 0 ? "" : ratio(target) + (isMet ? ", met" : ", **missed**"));
        }
        System.out.println("| " + what + " | " + cells + " | " + verdict + " |");
    }

    private static Sample one(double value) {
        return new Sample(List.of(value));
    }

    private static String cell(Sample sample) {
        List<Double> values = sample.values();
        return number(sample.median())
                + (values.size() == 1
                        ? ""
                        : " (" + number(Collections.min(values)) + " to " + number(Collections.max(values)) + ")");
    }

    private static String ratio(double ratio) {
        return ratio >= 1 ? number(ratio) + " times" : "1/" + number(1 / ratio);
    }

    private static String number(double value) {
        return (value >= 100 ? "%,.0f" : value >= 5 ? "%.1f" : "%.2f").formatted(value);
    }
}
