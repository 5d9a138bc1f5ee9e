package dev.laneway.plugins.llm.model;

import dev.laneway.sdk.channel.Backoff;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Whether to repeat a failed request, and when. */
final class Retries {
    static final Duration LONGEST_WAIT_WITH_FALLBACK = Duration.ofSeconds(5);

    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(500), Duration.ofSeconds(32));
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

    private Retries() {}

    /**
     * How long to wait before the next try: never less than the server asked for.
     *
     * @throws ModelFailure if there should be none
     */
    static Duration waitAfter(ModelFailure failure, int retriesSoFar, int maxRetries) {
        if (!failure.kind().isWorthRetrying() || retriesSoFar >= maxRetries) {
            throw failure;
        }
        if (failure.retryAfter().compareTo(LONGEST_WAIT) > 0) {
            throw new ModelFailure(
                    ModelFailure.Kind.TRANSIENT,
                    "%s It asks for a wait of %d s."
                            .formatted(failure.reason(), failure.retryAfter().toSeconds()),
                    "",
                    "",
                    failure.retryAfter());
        }
        Duration backOff = BACKOFF.delayAfter(retriesSoFar + 1);
        // Turns that failed together should not come back together.
        Duration spread = Duration.ofMillis(ThreadLocalRandom.current().nextLong(backOff.toMillis() / 4));
        return Collections.max(List.of(backOff, failure.retryAfter())).plus(spread);
    }

    /** The {@code Retry-After} header, in seconds or as a date; zero if it is missing or means nothing. */
    static Duration retryAfter(HttpHeaders headers, Instant now) {
        String value = headers.firstValue("Retry-After").orElse("0");
        if (value.matches("\\d+(\\.\\d+)?")) {
            return Duration.ofMillis((long) Math.ceil(Double.parseDouble(value) * 1000));
        }
        try {
            Instant until = ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME)
                    .toInstant();
            return until.isAfter(now) ? Duration.between(now, until) : Duration.ZERO;
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }
}
