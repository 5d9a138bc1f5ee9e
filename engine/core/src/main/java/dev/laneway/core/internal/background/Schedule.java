package dev.laneway.core.internal.background;

import static java.util.Objects.requireNonNull;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.laneway.core.internal.config.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;

/** When a job fires. Its {@code toString} is how operators see it. */
sealed interface Schedule {
    /** The first firing after the instant; empty if there is none. */
    Optional<Instant> after(Instant instant);

    record Every(Duration interval) implements Schedule {
        @Override
        public Optional<Instant> after(Instant instant) {
            return Optional.of(instant.plus(interval));
        }

        @Override
        public String toString() {
            return "every " + Durations.format(interval);
        }
    }

    /**
     * A five-field cron expression. The expression is only ever asked about a clock that has no daylight saving; what
     * a change of the clocks means is decided here.
     */
    final class Calendar implements Schedule {
        private final String expression;
        private final ZoneId zone;
        private final ExecutionTime times;
        private final boolean everyHour;

        /** @throws IllegalArgumentException if the expression is not valid */
        Calendar(String typed, ZoneId zone) {
            this.expression = String.join(" ", typed.strip().split("\\s+", -1));
            this.zone = zone;
            try {
                this.times =
                        ExecutionTime.forCron(new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX))
                                .parse(expression)
                                .validate());
            } catch (IndexOutOfBoundsException incomplete) {
                // So the library fails on a range such as "1-5/".
                throw new IllegalArgumentException("a range or a step lacks a number", incomplete);
            }
            this.everyHour = expression.split(" ", -1)[1].equals("*");
        }

        @Override
        public Optional<Instant> after(Instant instant) {
            return everyHour ? byElapsedTime(instant) : byClockFace(instant);
        }

        /** A time of day fires once: the first time if it comes twice, and later by the gap if it is skipped. */
        private Optional<Instant> byClockFace(Instant instant) {
            // Just after a gap, skipped times that lie behind on the clock's face are still to fire.
            ZoneOffsetTransition change = zone.getRules().previousTransition(instant.plusNanos(1));
            boolean afterGap = change != null
                    && change.isGap()
                    && instant.isBefore(change.getInstant().plus(change.getDuration()));
            Optional<LocalDateTime> next = next(LocalDateTime.ofInstant(
                    instant, afterGap ? requireNonNull(change).getOffsetBefore() : zone));
            while (next.isPresent() && !next.get().atZone(zone).toInstant().isAfter(instant)) {
                next = next(next.get());
            }
            return next.map(local -> local.atZone(zone).toInstant());
        }

        /** A job for every hour runs in each hour that really passes, the repeated one too. */
        private Optional<Instant> byElapsedTime(Instant instant) {
            Instant from = instant;
            Instant offsetAt = instant;
            while (true) {
                ZoneOffset offset = zone.getRules().getOffset(offsetAt);
                Optional<Instant> next =
                        next(LocalDateTime.ofInstant(from, offset)).map(local -> local.toInstant(offset));
                ZoneOffsetTransition change = zone.getRules().nextTransition(offsetAt);
                if (next.isEmpty() || change == null || next.get().isBefore(change.getInstant())) {
                    return next;
                }
                offsetAt = change.getInstant();
                from = offsetAt.minusSeconds(1);
            }
        }

        private Optional<LocalDateTime> next(LocalDateTime local) {
            return times.nextExecution(local.withNano(0).atZone(ZoneOffset.UTC)).map(ZonedDateTime::toLocalDateTime);
        }

        @Override
        public String toString() {
            return expression + " (" + zone + ")";
        }
    }
}
