package dev.laneway.core.internal.extension;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.plugin.Extensions.Pinned;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.filter.FilteredMessage;
import dev.laneway.sdk.filter.ReplyFilter;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the listed filters in their order. Nothing passes that one of them has not seen and passed. */
@Singleton
public final class Filters {
    private static final Logger LOG = LoggerFactory.getLogger(Filters.class);
    private static final int REASON_LENGTH = 1000;
    private static final int LOGGED_CAUSES = 5;
    private static final int LOGGED_FRAMES = 8;

    private final Provider<FilterOrder> order;
    private final Extensions extensions;
    private final Timekeeper time;
    private final Threads threads;

    @Inject
    Filters(Provider<FilterOrder> order, Extensions extensions, Timekeeper time, Threads threads) {
        this.order = order;
        this.extensions = extensions;
        this.time = time;
        this.threads = threads;
    }

    public boolean filtersMessages() {
        return !order.get().ids().isEmpty();
    }

    /** A filter that is missing counts, since it may be one for replies. */
    public boolean filtersReplies() {
        for (String id : order.get().ids()) {
            Pinned<Filter> filter = extensions.filter(id).orElse(null);
            if (filter == null) {
                return true;
            }
            filter.pin().close();
            if (filter.extension().is(ReplyFilter.class)) {
                return true;
            }
        }
        return false;
    }

    /** Blocks. The reason of a refusal is fit for the chat. */
    public FilterResult onMessage(FilteredMessage message) throws InterruptedException {
        return run(message, Filter::onMessage);
    }

    /** As {@link #onMessage}. */
    public FilterResult onReply(FilteredMessage reply) throws InterruptedException {
        return run(
                reply,
                (filter, it) -> filter instanceof ReplyFilter replies ? replies.onReply(it) : FilterResult.pass(it));
    }

    private FilterResult run(FilteredMessage first, Side side) throws InterruptedException {
        FilterResult result = FilterResult.pass(first);
        for (String id : order.get().ids()) {
            if (result instanceof FilterResult.Passed(FilteredMessage message)) {
                result = runOne(id, message, side);
            }
        }
        return result;
    }

    private FilterResult runOne(String id, FilteredMessage message, Side side) throws InterruptedException {
        Pinned<Filter> pinned = extensions.filter(id).orElse(null);
        if (pinned == null) {
            LOG.warn("The filter {} is listed in messages.filters but is not in use, so a message was refused", id);
            return FilterResult.refuse("the filter " + id + " is not available");
        }
        try {
            return new PluginCall<FilterResult>(time, threads, Filter.TIME_LIMIT)
                    .run(pinned, filter -> checked(side.apply(filter, message), message));
        } catch (ExecutionException failure) {
            LOG.warn(
                    "The filter {} of the plugin {} failed, so a message was refused: {}",
                    id,
                    pinned.extension().plugin(),
                    withoutText(requireNonNull(failure.getCause())));
            return FilterResult.refuse("the filter " + id + " failed");
        }
    }

    private static FilterResult checked(@Nullable FilterResult result, FilteredMessage given)
            throws IOException, BrokenRule {
        return switch (result) {
            case null -> throw new BrokenRule("it gave no result (FILTER-1)");
            case FilterResult.Passed(FilteredMessage passed) ->
                FilterResult.pass(new FilteredMessage(
                        given.caller(), passed.text(), PluginFiles.read(passed.attachments(), given.attachments())));
            case FilterResult.Refused(String reason) ->
                FilterResult.refuse(reason.isBlank() ? "a filter refused it" : Excerpts.oneLine(reason, REASON_LENGTH));
        };
    }

    /** What was thrown and where. An exception's message often quotes its input, which here is the unfiltered text. */
    private static String withoutText(Throwable failure) {
        if (failure instanceof BrokenRule) {
            return String.valueOf(failure.getMessage());
        }
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(LOGGED_CAUSES)
                .map(cause -> cause.getClass().getName()
                        + Stream.of(cause.getStackTrace())
                                .limit(LOGGED_FRAMES)
                                .map(frame -> "\n\tat " + frame)
                                .collect(Collectors.joining()))
                .collect(Collectors.joining("\nCaused by: "));
    }

    private interface Side {
        @Nullable
        FilterResult apply(Filter filter, FilteredMessage message) throws Exception;
    }
}
