package dev.laneway.core.internal.channel;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.internal.time.RunningCalls;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The webhook of the channel with one id, across its adapters. A platform may never repeat a request, so one that comes
 * while the channel is being started or replaced waits for it.
 */
final class Webhook {
    private static final Logger LOG = LoggerFactory.getLogger(Webhook.class);
    static final int LARGEST_BODY = 16 << 20;
    private static final Duration LONGEST_TIME = Duration.ofMinutes(5);
    static final int MOST_REQUESTS = 2000;
    static final long WAIT_FOR_START_MS = 15_000;

    /** For the requests that an adapter is answering when it is to be stopped. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    static final WebhookResponse NOT_FOUND = WebhookResponse.text(404, "There is no such webhook.\n");
    static final WebhookResponse UNAVAILABLE = WebhookResponse.text(503, "Try again in a moment.\n");

    private final String id;
    private final Supervisors.Services services;
    private final Semaphore places = new Semaphore(MOST_REQUESTS);

    /** Empty while the channel is down, and not yet complete while it is about to be started. */
    private volatile CompletableFuture<Optional<Target>> target = new CompletableFuture<>();

    private volatile int maxBodyBytes = LARGEST_BODY;
    private volatile Duration grace = GRACE;

    Webhook(String id, Supervisors.Services services) {
        this.id = id;
        this.services = services;
    }

    /** That of the adapter that was started last. */
    int maxBodyBytes() {
        return maxBodyBytes;
    }

    /** Reads an adapter's limits, so it runs plugin code on the calling thread. */
    Target targetOf(Extension<ChannelAdapter> adapter) throws Exception {
        int bytes = adapter.call(it -> ((WebhookChannel) it).maxBodyBytes());
        Duration limit = adapter.call(it -> ((WebhookChannel) it).webhookTimeLimit());
        if (bytes < 0 || bytes > LARGEST_BODY) {
            throw new SetupException("its maxBodyBytes() is " + bytes + ", and must be from 0 to " + LARGEST_BODY);
        }
        if (limit == null || !limit.isPositive() || limit.compareTo(LONGEST_TIME) > 0) {
            throw new SetupException(
                    "its webhookTimeLimit() is " + limit + ", and must be positive and at most five minutes");
        }
        return new Target(adapter, bytes, limit, new RunningCalls(services.deadlines(), services.time()));
    }

    void open(Target started) {
        maxBodyBytes = started.maxBodyBytes;
        target.complete(Optional.of(started));
    }

    /** Makes new requests wait for the next {@link #open} or {@link #refuse}, and returns once the others have ended. */
    void hold() {
        CompletableFuture<Optional<Target>> before = target;
        if (before.isDone()) {
            target = new CompletableFuture<>();
            before.join().ifPresent(ending -> ending.calls.close(grace));
        }
    }

    /** From now on a stop gives the requests in hand only this long. */
    void shortenGrace(Duration shorter) {
        grace = shorter;
    }

    /** Turns requests away, unless an adapter is open. */
    void refuse() {
        target.complete(Optional.empty());
    }

    WebhookResponse handle(WebhookRequest request) throws InterruptedException {
        if (!places.tryAcquire()) {
            return UNAVAILABLE;
        }
        try {
            return answer(request);
        } finally {
            places.release();
        }
    }

    private WebhookResponse answer(WebhookRequest request) throws InterruptedException {
        while (true) {
            Target current = awaitTarget().orElse(null);
            if (current == null) {
                return UNAVAILABLE;
            }
            if (request.bodyLength() > current.maxBodyBytes) {
                return WebhookResponse.text(413, "A body has at most " + current.maxBodyBytes + " bytes.\n");
            }
            try {
                return current.call(request).get();
            } catch (ExecutionException e) {
                // One that a stop has cut goes to the next adapter, for which it is at worst a repeat.
                if (!(e.getCause() instanceof RunningCalls.Cut)) {
                    return failed(requireNonNull(e.getCause()));
                }
            }
        }
    }

    private Optional<Target> awaitTarget() throws InterruptedException {
        CompletableFuture<Optional<Target>> known = target.copy();
        if (known.isDone()) {
            return known.join();
        }
        Timekeeper.Timer timer = services.time().after(WAIT_FOR_START_MS, () -> known.complete(Optional.empty()));
        try {
            return known.get();
        } catch (ExecutionException never) {
            throw new AssertionError(never);
        } finally {
            timer.cancel();
        }
    }

    /** Anybody may be calling, so the cause goes to the log alone. */
    private WebhookResponse failed(Throwable cause) {
        LOG.warn("The webhook of the channel {} failed: {}", id, Excerpts.oneLine(cause.toString(), 300));
        LOG.debug("The webhook of the channel {} failed", id, cause);
        return switch (cause) {
            case IOException unstored -> UNAVAILABLE;
            case TimeoutException late -> WebhookResponse.text(504, "The request took too long.\n");
            default -> WebhookResponse.text(500, "The request failed.\n");
        };
    }

    /** An adapter that has started. */
    record Target(Extension<ChannelAdapter> adapter, int maxBodyBytes, Duration timeLimit, RunningCalls calls) {
        CompletableFuture<WebhookResponse> call(WebhookRequest request) {
            return calls.start(
                    "The webhook of the plugin " + adapter.plugin(),
                    timeLimit,
                    () -> adapter.call(
                            it -> requireNonNull(((WebhookChannel) it).handle(request), "it returned null")));
        }
    }
}
