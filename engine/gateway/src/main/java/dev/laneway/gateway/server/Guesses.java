package dev.laneway.gateway.server;

import com.google.common.base.Ticker;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Slows down an address that shows wrong tokens. It waits before its token is looked at, or the lack of a quick answer
 * would tell a guesser as much as the refusal. The wait is short and nobody is refused for it, so a stranger behind the
 * same proxy cannot lock anybody out.
 */
final class Guesses {
    private static final Logger LOG = LoggerFactory.getLogger(Guesses.class);
    private static final int FREE = 5;
    private static final Duration STEP = Duration.ofMillis(250);
    private static final int MOST_STEPS = 8;
    private static final Duration FORGOTTEN_AFTER = Duration.ofMinutes(1);
    private static final int MOST_ADDRESSES = 10_000;

    /** One machine can have a whole IPv6 network, which these first bytes name. */
    private static final int NETWORK_BYTES = 8;

    private final Map<String, Integer> wrong;
    private final Consumer<Duration> pause;

    Guesses() {
        this(Ticker.systemTicker(), Uninterruptibles::sleepUninterruptibly);
    }

    Guesses(Ticker clock, Consumer<Duration> pause) {
        this.pause = pause;
        wrong = CacheBuilder.newBuilder()
                .ticker(clock)
                .expireAfterWrite(FORGOTTEN_AFTER)
                .maximumSize(MOST_ADDRESSES)
                .<String, Integer>build()
                .asMap();
    }

    /** Blocks for as long as this address has to wait, and then looks its token up. An empty result is a wrong token. */
    <T> Optional<T> attempt(@Nullable SocketAddress from, Supplier<Optional<T>> lookUp) {
        String source = sourceOf(from);
        int steps = wrong.getOrDefault(source, 0) - FREE + 1;
        if (steps > 0) {
            pause.accept(STEP.multipliedBy(Math.min(steps, MOST_STEPS)));
        }
        Optional<T> found = lookUp.get();
        if (found.isEmpty()
                && wrong.merge(source, 1, (count, one) -> Math.min(count + one, FREE + MOST_STEPS)) == FREE) {
            LOG.warn("{} wrong tokens have come from {}, so it is slowed down.", FREE, from);
        }
        return found;
    }

    private static String sourceOf(@Nullable SocketAddress from) {
        return from instanceof InetSocketAddress socket && socket.getAddress() != null
                ? HexFormat.of().formatHex(Arrays.copyOf(socket.getAddress().getAddress(), NETWORK_BYTES))
                : "";
    }
}
