package dev.laneway.plugins.discord;

import dev.laneway.sdk.channel.ChannelState;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import net.dv8tion.jda.api.utils.TimeUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * For each known conversation, the stored id of the last message that needs no more attention. Any stranger can open a
 * conversation, so one in which the bot has never written is marked, and is forgotten much sooner.
 */
final class Cursors {
    private static final Logger LOG = LoggerFactory.getLogger(Cursors.class);
    private static final Duration LONGEST_LAG = Duration.ofMinutes(10);
    private static final Duration LONGEST_SILENCE = Duration.ofDays(90);
    private static final Duration LONGEST_UNANSWERED = Duration.ofDays(1);

    private final ChannelState state;
    private final String keyPrefix;
    private final String unansweredPrefix;

    Cursors(ChannelState state, String account) {
        this.state = state;
        this.keyPrefix = account + "/cursor/";
        this.unansweredPrefix = account + "/unanswered/";
    }

    List<String> channels() {
        return state.withPrefix(keyPrefix).keySet().stream()
                .map(key -> key.substring(keyPrefix.length()))
                .toList();
    }

    Optional<Long> get(String channelId) {
        return state.get(keyPrefix + channelId).map(Long::valueOf);
    }

    /** Does nothing if the conversation is known. */
    void open(String channelId, long messageId) throws InterruptedException {
        if (get(channelId).isEmpty()) {
            put(unansweredPrefix, channelId, "yes");
            advance(channelId, messageId);
        }
    }

    void answered(String channelId) throws InterruptedException {
        remove(unansweredPrefix, channelId);
    }

    /** A cursor that lags costs only duplicates, which the engine knows, so a failed write stops nothing. */
    void advance(String channelId, long messageId) throws InterruptedException {
        if (get(channelId).orElse(Long.MIN_VALUE) < messageId) {
            put(keyPrefix, channelId, Long.toString(messageId));
        }
    }

    /** A message that is not for the bot is ignored again if it is fetched again, so it is seldom worth a write. */
    void advancePastChatter(String channelId, long messageId) throws InterruptedException {
        if (isBefore(channelId, timeOf(messageId).minus(LONGEST_LAG))) {
            advance(channelId, messageId);
        }
    }

    /** Each cursor costs a request in every new session. Call this after a catch-up, so that an outage ends none. */
    void forgetIfStale(String channelId) throws InterruptedException {
        boolean unanswered = state.get(unansweredPrefix + channelId).isPresent();
        if (isBefore(channelId, Instant.now().minus(unanswered ? LONGEST_UNANSWERED : LONGEST_SILENCE))) {
            forget(channelId);
        }
    }

    void forget(String channelId) throws InterruptedException {
        remove(keyPrefix, channelId);
        remove(unansweredPrefix, channelId);
    }

    private void put(String prefix, String channelId, String value) throws InterruptedException {
        try {
            state.put(prefix + channelId, value);
        } catch (IOException e) {
            LOG.warn("The cursor of the Discord channel {} was not stored: {}", channelId, e.getMessage());
        }
    }

    private void remove(String prefix, String channelId) throws InterruptedException {
        try {
            if (state.get(prefix + channelId).isPresent()) {
                state.remove(prefix + channelId);
            }
        } catch (IOException e) {
            LOG.warn("The cursor of the Discord channel {} was not changed: {}", channelId, e.getMessage());
        }
    }

    private boolean isBefore(String channelId, Instant time) {
        return get(channelId).filter(cursor -> timeOf(cursor).isBefore(time)).isPresent();
    }

    private static Instant timeOf(long messageId) {
        return TimeUtil.getTimeCreated(messageId).toInstant();
    }
}
