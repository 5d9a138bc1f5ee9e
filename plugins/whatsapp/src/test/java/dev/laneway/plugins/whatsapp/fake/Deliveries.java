package dev.laneway.plugins.whatsapp.fake;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Meta's requests to a webhook. Each is repeated until it gets status 200, and every fifth comes once more after that. */
public final class Deliveries implements AutoCloseable {
    private final Queue<String> waiting = new ArrayDeque<>();
    private @Nullable URI webhook;
    private @Nullable ProcessHandle listener;
    private @Nullable Thread caller;

    /** Holds only while that process lives, since its port may then become another program's. */
    public synchronized void sendTo(URI address, ProcessHandle gateway) {
        webhook = address;
        listener = gateway;
        if (caller == null) {
            caller = Thread.ofPlatform().daemon().start(this::deliverAll);
        }
        notifyAll();
    }

    public synchronized void add(String body) {
        waiting.add(body);
        notifyAll();
    }

    public synchronized boolean isAllConfirmed() {
        return waiting.isEmpty();
    }

    @Override
    public synchronized void close() {
        if (caller != null) {
            caller.interrupt();
        }
    }

    private void deliverAll() {
        try (HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            for (int confirmed = 0; ; ) {
                HttpRequest request = next();
                try {
                    if (http.send(request, HttpResponse.BodyHandlers.discarding())
                                    .statusCode()
                            != 200) {
                        Thread.sleep(50);
                    } else if (++confirmed % 5 != 0) {
                        confirm();
                    }
                } catch (IOException gone) {
                    Thread.sleep(50);
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized HttpRequest next() throws InterruptedException {
        while (listener == null || !listener.isAlive() || waiting.isEmpty()) {
            wait();
        }
        return HttpRequest.newBuilder(webhook)
                .timeout(Duration.ofSeconds(30))
                .header("Content-Type", "application/json")
                .header(FakeWhatsapp.SIGNATURE, FakeWhatsapp.signature(FakeWhatsapp.APP_SECRET, waiting.element()))
                .POST(HttpRequest.BodyPublishers.ofString(waiting.element()))
                .build();
    }

    private synchronized void confirm() {
        waiting.remove();
    }
}
