package dev.laneway.gateway.protocol;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.laneway.core.Laneway;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.store.SessionSummary;
import dev.laneway.core.time.Timekeeper;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The method that lists and searches the sessions that a client may see. */
final class SessionListing {
    private static final int MOST = 1000;
    private static final int LONGEST_SEARCH = 500;

    private final Laneway laneway;
    private final Timekeeper time;
    private final Executor workers;

    SessionListing(Laneway laneway, Timekeeper time, Executor workers) {
        this.laneway = laneway;
        this.time = time;
        this.workers = workers;
    }

    void addTo(Methods methods) {
        methods.blocking("sessions.list", methods.large(this::list));
    }

    private Listing list(Call call) {
        Identity identity = call.identity();
        int offset = call.params().offset();
        int limit = call.params().limit(100, MOST);
        long now = time.wallClock();
        long minutes = call.params().optionalNumber("activeMinutes").orElse(Long.MAX_VALUE);
        List<Found> found = find(call, offset, limit + 1).stream()
                .filter(it ->
                        !it.view.open().isEmpty() || (now - it.view.record().updatedAt()) / 60_000 < minutes)
                .toList();
        List<Item> shown =
                found.stream().limit(limit).map(it -> item(identity, it)).toList();
        return new Listing(
                now,
                shown.size(),
                found.size() > limit,
                found.size() > limit ? offset + limit : null,
                Map.of("model", laneway.setup().runtimeOf(Identity.CHANNEL)),
                shown);
    }

    private List<Found> find(Call call, int offset, int limit) {
        List<String> prefixes = call.identity().visiblePrefixes();
        if (call.params().optionalText("key").isPresent()) {
            return withViews(
                    laneway.records().summary(call.session("key")).stream().toList());
        }
        Optional<String> words = call.params().optionalText("search");
        boolean withTasks = call.params().node().path("tasks").booleanValue(true);
        if (words.isEmpty() && withTasks) {
            return laneway.sessions(prefixes, offset, limit).stream()
                    .map(view -> new Found(view, Optional.empty()))
                    .toList();
        }
        if (words.orElse("").length() > LONGEST_SEARCH) {
            throw Refusal.invalid("search may have at most " + LONGEST_SEARCH + " characters.");
        }
        return withViews(laneway.records().find(prefixes, words.orElse(""), withTasks, offset, limit));
    }

    /** The views are asked for together, since each waits for its shard. */
    private List<Found> withViews(List<SessionSummary> summaries) {
        return summaries.stream()
                .map(summary -> CompletableFuture.supplyAsync(
                        () -> laneway.session(summary.key()).map(view -> new Found(view, summary.lastSender())),
                        workers))
                .toList()
                .stream()
                .flatMap(asked -> asked.join().stream())
                .toList();
    }

    private Item item(Identity identity, Found found) {
        String key = found.view.key();
        return new Item(
                SessionJson.of(identity.shownKey(key), found.view),
                found.lastSender
                        .map(last -> new LastSender(
                                last.channel(),
                                last.sender().id(),
                                last.sender().name(),
                                last.message()))
                        .orElse(null),
                TaskName.of(laneway, key));
    }

    private record Found(SessionView view, Optional<SessionSummary.LastSender> lastSender) {}

    private record Listing(
            long ts,
            int count,
            boolean hasMore,
            @Nullable Integer nextOffset,
            Map<String, String> defaults,
            List<Item> sessions) {}

    private record Item(
            @JsonUnwrapped SessionJson session,
            @Nullable LastSender lastSender,
            @Nullable TaskName task) {}

    private record LastSender(String channel, String id, String name, long number) {}
}
