package dev.laneway.gateway.terminal;

import dev.laneway.gateway.client.GatewayException;
import dev.laneway.sdk.channel.Backoff;
import java.time.Duration;
import java.util.Optional;

/**
 * How a lost connection is made again.
 *
 * @param patience how long to go on waiting, in all
 */
record Redial(Duration patience) {
    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(5));

    /** For a person, who can see what is wrong and leave. */
    static final Redial FOR_EVER = new Redial(Duration.ofDays(36_500));

    /** For a script, which must end. */
    static final Redial FOR_A_MINUTE = new Redial(Duration.ofMinutes(1));

    /** Blocks until a try succeeds. Otherwise returns the last failure. */
    Optional<GatewayException> until(Runnable attempt) throws InterruptedException {
        Duration waited = Duration.ZERO;
        for (int failures = 1; ; failures++) {
            Duration delay = BACKOFF.delayAfter(failures);
            Thread.sleep(delay);
            waited = waited.plus(delay);
            try {
                attempt.run();
                return Optional.empty();
            } catch (GatewayException e) {
                if (e.kind() == GatewayException.Kind.REFUSED || waited.compareTo(patience) >= 0) {
                    return Optional.of(e);
                }
            }
        }
    }
}
