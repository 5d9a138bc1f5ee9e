package dev.laneway.core.internal.usage;

import dev.laneway.core.api.Usage;
import dev.laneway.core.message.Keys;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Timekeeper;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds up the rows that each {@link UsageLedger} has stored. */
public final class StoredUsage implements Usage {
    private final Store store;
    private final Timekeeper time;

    public StoredUsage(Store store, Timekeeper time) {
        this.store = store;
        this.time = time;
    }

    @Override
    public Report report(By by, int days) {
        if (days < 1 || days > MAX_DAYS) {
            throw new IllegalArgumentException("A report covers from 1 to " + MAX_DAYS + " days, not " + days + ".");
        }
        LocalDate today = UsageLedger.dayOf(time.wallClock());
        LocalDate first = today.minusDays(days - 1L);
        Map<String, Counts> sums = new TreeMap<>();
        first.datesUntil(today.plusDays(1))
                .forEach(day -> store.values(UsageLedger.spaceOf(day), "", Integer.MAX_VALUE)
                        .forEach((key, row) -> sums.merge(nameOf(by, day, key), Counts.parse(row), Counts::plus)));
        List<Line> lines = sums.entrySet().stream()
                .sorted(Comparator.comparingLong(
                        sum -> by == By.DAY ? 0 : -sum.getValue().tokens()))
                .map(sum -> lineOf(sum.getKey(), sum.getValue()))
                .toList();
        return new Report(first, today, lines);
    }

    long tokens(LocalDate day, String owner, String agent) {
        return store
                .values(UsageLedger.spaceOf(day), UsageLedger.prefixOf(owner, agent), Integer.MAX_VALUE)
                .values()
                .stream()
                .map(Counts::parse)
                .reduce(Counts.NONE, Counts::plus)
                .tokens();
    }

    private static String nameOf(By by, LocalDate day, String key) {
        return switch (by) {
            case SENDER -> String.join(":", Keys.split(Keys.split(key).getFirst()));
            case AGENT -> Keys.split(key).get(1);
            case DAY -> day.toString();
        };
    }

    private static Line lineOf(String name, Counts counts) {
        return new Line(name, counts.turns(), counts.input(), counts.output());
    }
}
