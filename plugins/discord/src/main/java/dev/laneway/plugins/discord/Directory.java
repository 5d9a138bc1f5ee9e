package dev.laneway.plugins.discord;

import dev.laneway.sdk.channel.Backoff;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import net.dv8tion.jda.api.requests.Route;
import net.dv8tion.jda.api.utils.data.DataArray;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks up channels and their history. It keeps trying while Discord is out of reach, and answers with nothing only if
 * the channel is deleted or closed to the bot.
 */
final class Directory {
    private static final int PAGE_SIZE = 100;
    private static final Logger LOG = LoggerFactory.getLogger(Directory.class);

    private final DiscordRest rest;
    private final Map<String, Place> places = new ConcurrentHashMap<>();

    // A start asks about every known conversation, which must leave room in the global rate limit for replies.
    private final Semaphore historyRequests = new Semaphore(2, true);

    Directory(DiscordRest rest) {
        this.rest = rest;
    }

    Optional<Place> place(String channelId) throws InterruptedException {
        Place known = places.get(channelId);
        if (known != null) {
            return Optional.of(known);
        }
        Optional<Place> found = patiently(channelId, () -> fetchPlace(channelId));
        found.ifPresent(place -> places.put(channelId, place));
        return found;
    }

    /** The page that follows a message, oldest first. */
    Optional<List<RawMessage>> messagesAfter(String channelId, long messageId) throws InterruptedException {
        return patiently(channelId, () -> fetchPage(channelId, messageId));
    }

    Place fetchPlace(String channelId) throws RestException, InterruptedException {
        return rest.object(
                Route.Channels.GET_CHANNEL.compile(channelId),
                "",
                channel -> Place.of(channel, channel.getString("guild_id", null)));
    }

    List<RawMessage> fetchPage(String channelId, long after) throws RestException, InterruptedException {
        Route.CompiledRoute route = Route.Messages.GET_MESSAGE_HISTORY
                .compile(channelId)
                .withQueryParams("after", Long.toString(after), "limit", Integer.toString(PAGE_SIZE));
        historyRequests.acquire();
        try {
            return rest.array(
                    route,
                    page -> page.stream(DataArray::getObject)
                            .flatMap(json -> RawMessage.of(json).stream())
                            .sorted(Comparator.comparingLong(RawMessage::id))
                            .toList());
        } finally {
            historyRequests.release();
        }
    }

    private static <T> Optional<T> patiently(String channelId, Lookup<T> lookup) throws InterruptedException {
        Backoff backoff = new Backoff(Duration.ofMillis(500), Duration.ofSeconds(60));
        while (true) {
            try {
                return Optional.of(lookup.get());
            } catch (RestException e) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                if (e.isGone()) {
                    LOG.warn("Messages in the Discord channel {} cannot be read. {}", channelId, e.getMessage());
                    return Optional.empty();
                }
                LOG.warn("Reading the Discord channel {} will be tried again. {}", channelId, e.getMessage());
                backoff.pauseAtLeast(e.retryAfter());
            }
        }
    }

    private interface Lookup<T> {
        T get() throws RestException, InterruptedException;
    }
}
