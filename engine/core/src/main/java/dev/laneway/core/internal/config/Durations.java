package dev.laneway.core.internal.config;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them: a bare number of milliseconds, or a decimal number with ms, s, m, h or d. */
public final class Durations {
    private static final Pattern SYNTAX =
            Pattern.compile("(\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})\\s*(ms|s|m|h|d)?", Pattern.CASE_INSENSITIVE);

    /** Timers count nanoseconds in a long, so a longer duration would overflow there. */
    private static final BigDecimal MAX_MILLIS = BigDecimal.valueOf(Long.MAX_VALUE / 1_000_000);

    private Durations() {}

    /** The duration, to the nearest millisecond; empty if it is malformed, negative or centuries long. */
    public static Optional<Duration> parse(String text) {
        Matcher match = SYNTAX.matcher(text.strip());
        if (!match.matches()) {
            return Optional.empty();
        }
        Unit unit =
                match.group(2) == null ? Unit.MS : Unit.valueOf(match.group(2).toUpperCase(Locale.ROOT));
        BigDecimal millis = new BigDecimal(match.group(1))
                .multiply(BigDecimal.valueOf(unit.millis))
                .setScale(0, RoundingMode.HALF_UP);
        return millis.compareTo(MAX_MILLIS) > 0
                ? Optional.empty()
                : Optional.of(Duration.ofMillis(millis.longValueExact()));
    }

    /** A short form that {@link #parse} reads back, such as 500ms, 1.5s or 2m. */
    public static String format(Duration duration) {
        long millis = duration.toMillis();
        if (millis < Unit.S.millis) {
            return millis + "ms";
        }
        for (Unit unit : List.of(Unit.D, Unit.H, Unit.M)) {
            if (millis % unit.millis == 0) {
                return millis / unit.millis + unit.name().toLowerCase(Locale.ROOT);
            }
        }
        return BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString() + "s";
    }

    private enum Unit {
        MS(1),
        S(1_000),
        M(60_000),
        H(3_600_000),
        D(86_400_000);

        private final long millis;

        Unit(long millis) {
            this.millis = millis;
        }
    }
}
