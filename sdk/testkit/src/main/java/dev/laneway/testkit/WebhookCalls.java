package dev.laneway.testkit;

import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The calls that a platform makes to a webhook, and the engine's part in them. What is {@linkplain #push pushed} is
 * delivered one at a time, while a channel runs, and repeated after status 429 or a server's error.
 */
final class WebhookCalls {
    private final Monitor monitor = new Monitor();
    private final Duration patience;
    private final Queue<WebhookRequest> undelivered = new ArrayDeque<>();
    private final List<WebhookResponse> refusals = new ArrayList<>();
    private boolean isUsed;
    private @Nullable Thread caller;

    WebhookCalls(Duration patience) {
        this.patience = patience;
    }

    /** What the caller of a webhook gets. */
    static WebhookResponse respond(WebhookChannel channel, WebhookRequest request) throws InterruptedException {
        try {
            return requireNonNull(channel.handle(request), "handle() returned null");
        } catch (InterruptedException interrupt) {
            throw interrupt;
        } catch (Exception failure) {
            return WebhookResponse.text(failure instanceof IOException ? 503 : 500, failure.toString());
        }
    }

    static boolean isSuccess(WebhookResponse response) {
        return response.status() < 300;
    }

    void push(WebhookRequest request) {
        monitor.change(() -> {
            isUsed = true;
            undelivered.add(request);
        });
    }

    /** Empty if the test's platform does not call in this way. */
    OptionalInt unconfirmed() {
        return monitor.read(() -> isUsed ? OptionalInt.of(undelivered.size()) : OptionalInt.empty());
    }

    /** For the end of a failure's message. */
    String refusals() {
        return monitor.read(
                () -> refusals.isEmpty() ? "" : ", and the webhook's last refusal was " + refusals.getLast());
    }

    void open(WebhookChannel channel) {
        caller = Thread.ofVirtual().name("webhook").start(() -> {
            try {
                while (monitor.await(() -> !undelivered.isEmpty(), Monitor.FOREVER)) {
                    deliver(channel, monitor.read(undelivered::element));
                    monitor.change(undelivered::remove);
                }
            } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
            }
        });
    }

    void close() throws InterruptedException {
        if (caller != null) {
            caller.interrupt();
            Contract.require(caller.join(patience), "handle() went on after an interrupt");
        }
    }

    private void deliver(WebhookChannel channel, WebhookRequest request) throws InterruptedException {
        Backoff backoff = new Backoff(Duration.ofMillis(10), Duration.ofMillis(250));
        while (true) {
            WebhookResponse response = respond(channel, request);
            if (!isSuccess(response)) {
                monitor.change(() -> refusals.add(response));
            }
            if (response.status() < 500 && response.status() != 429) {
                return;
            }
            backoff.pause();
        }
    }
}
