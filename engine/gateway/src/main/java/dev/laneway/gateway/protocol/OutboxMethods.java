package dev.laneway.gateway.protocol;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.laneway.core.api.OutboxAdmin;
import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.message.Excerpts;
import dev.laneway.sdk.Route;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The admin's methods for replies that have not reached their channels. */
final class OutboxMethods {
    private final OutboxAdmin outbox;
    private final Audience audience;

    OutboxMethods(OutboxAdmin outbox, Audience audience) {
        this.outbox = outbox;
        this.audience = audience;
    }

    void addTo(Methods methods) {
        methods.forAdmin("outbox.list", call -> list(call.params()));
        methods.forAdmin("outbox.count", methods.large(call -> count(call.params())));
        methods.forAdmin("outbox.retry", OperatorMethods.changing(audience, this::retry));
        methods.forAdmin("outbox.discard", OperatorMethods.changing(audience, this::discard));
    }

    private Listing list(Params params) {
        int limit = params.limit(100, 10_000);
        List<OutboxItem> items =
                State.of(params, "state").map(state -> inState(state, limit)).orElseGet(() -> outbox.list(limit));
        return new Listing(items.stream().map(Reply::of).toList(), outbox.counts());
    }

    private List<OutboxItem> inState(State state, int limit) {
        return state == State.UNDELIVERED
                ? outbox.undelivered(limit)
                : outbox.list(limit).stream()
                        .filter(item -> !item.undelivered())
                        .toList();
    }

    private ChannelCounts count(Params params) {
        Map<String, List<OutboxItem>> byChannel =
                inState(State.of(params, "state").orElse(State.UNDELIVERED), Integer.MAX_VALUE).stream()
                        .collect(groupingBy(item -> item.route().channel(), TreeMap::new, toList()));
        return new ChannelCounts(byChannel.entrySet().stream()
                .map(it -> new ChannelCount(
                        it.getKey(),
                        it.getValue().size(),
                        it.getValue().stream()
                                .mapToLong(item -> item.createdAt().toEpochMilli())
                                .max()
                                .orElseThrow()))
                .toList());
    }

    private Map<String, ?> retry(Params params) {
        return params.changeOneOrAll(
                "retried",
                outbox::retry,
                () -> apply(outbox::retry, chosen(params, State.UNDELIVERED).reversed()));
    }

    private Map<String, ?> discard(Params params) {
        Optional<State> seen = State.of(params, "seenState");
        if (seen.equals(Optional.of(State.WAITING))) {
            // The last in a line goes first, so that none is let through by the removal of the one before it.
            return params.changeOneOrAll(
                    "discarded",
                    outbox::discardWaiting,
                    () -> apply(
                            outbox::discardWaiting,
                            chosen(params, State.WAITING).reversed()));
        }
        return params.changeOneOrAll(
                "discarded",
                seen.isPresent() ? outbox::discardUndelivered : outbox::discard,
                () -> apply(outbox::discardUndelivered, chosen(params, State.UNDELIVERED)));
    }

    /** Replies from after the count are left alone, so that this works while more keep coming. */
    private List<OutboxItem> chosen(Params params, State state) {
        Optional<String> channel = params.optionalText("channel");
        long newest = params.optionalNumber("seenNewestAt").orElse(Long.MAX_VALUE);
        List<OutboxItem> items = inState(state, Integer.MAX_VALUE).stream()
                .filter(item -> item.createdAt().toEpochMilli() <= newest)
                .filter(item -> channel.map(item.route().channel()::equals).orElse(true))
                .toList();
        if (items.size() > params.optionalNumber("seenCount").orElse(Long.MAX_VALUE)) {
            throw Refusal.changed("There are more such replies now: " + items.size() + ".");
        }
        return items;
    }

    private static int apply(LongPredicate change, List<OutboxItem> items) {
        return (int) items.stream().mapToLong(OutboxItem::id).filter(change).count();
    }

    private enum State {
        WAITING,
        UNDELIVERED;

        static Optional<State> of(Params params, String name) {
            return params.optionalText(name).map(id -> switch (id) {
                case "waiting" -> WAITING;
                case "undelivered" -> UNDELIVERED;
                default -> throw Refusal.invalid(name + " must be waiting or undelivered.");
            });
        }
    }

    private record Listing(List<Reply> replies, OutboxAdmin.Counts counts) {}

    private record ChannelCounts(List<ChannelCount> channels) {}

    private record ChannelCount(String channel, int count, long newestAt) {}

    private record Reply(
            String channel,
            String account,
            String chat,
            @Nullable String thread,
            long id,
            String text,
            int chunksSent,
            boolean undelivered,
            @Nullable String problem,
            long createdAt) {
        static Reply of(OutboxItem item) {
            Route to = item.route();
            return new Reply(
                    to.channel(),
                    to.account(),
                    to.chat(),
                    to.thread(),
                    item.id(),
                    Excerpts.oneLine(item.text(), Wire.EXCERPT_LENGTH),
                    item.chunksSent(),
                    item.undelivered(),
                    Wire.unlessEmpty(item.problem()),
                    item.createdAt().toEpochMilli());
        }
    }
}
