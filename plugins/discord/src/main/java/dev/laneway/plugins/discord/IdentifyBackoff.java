package dev.laneway.plugins.discord;

import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.ChannelState;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;

/**
 * Spaces out new gateway sessions. Discord resets the token of a bot that opens 1,000 in a day, which a crash loop soon
 * would, so the count is stored, and stored before the session is opened. At the longest gap a day has room for 720.
 */
final class IdentifyBackoff {
    static final Duration LONGEST_GAP = Duration.ofMinutes(2);

    private static final Duration FORGOTTEN_AFTER = Duration.ofMinutes(10);

    private final ChannelState state;
    private final String key;
    private final InstantSource clock;
    private final Backoff gaps;

    IdentifyBackoff(ChannelState state, String account, InstantSource clock, Duration firstGap) {
        this.state = state;
        this.key = account + "/identified";
        this.clock = clock;
        this.gaps = new Backoff(firstGap, LONGEST_GAP);
    }

    /** How long the next session must wait. */
    Duration remaining() {
        return recent().map(last -> {
                    Duration gap = gaps.delayAfter(last.doublings() + 1);
                    long left = Duration.between(clock.instant(), last.time().plus(gap))
                            .toMillis();
                    // A clock that was set back makes the wait no longer than the gap.
                    return Duration.ofMillis(Math.clamp(left, 0, gap.toMillis()));
                })
                .orElse(Duration.ZERO);
    }

    void noteIdentify() throws IOException, InterruptedException {
        int doublings = recent().map(last -> last.doublings() + 1).orElse(0);
        state.put(key, clock.instant() + " " + doublings);
    }

    private Optional<Identify> recent() {
        return state.get(key)
                .map(value -> value.split(" ", 2))
                .map(parts -> new Identify(Instant.parse(parts[0]), Integer.parseInt(parts[1])))
                .filter(last -> last.time().plus(FORGOTTEN_AFTER).isAfter(clock.instant()));
    }

    private record Identify(Instant time, int doublings) {}
}
