package dev.laneway.sdk.channel;

import dev.laneway.sdk.Attachment;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One attachment, across all the offers of its message. The engine may fetch it on another thread. */
final class Download {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

    private final Attachment source;
    private final InstantSource clock;
    private final CompletableFuture<byte[]> fetched = new CompletableFuture<>();
    private @Nullable Instant firstFailure;
    private Instant nextTry = Instant.EPOCH;
    private boolean lost;

    Download(Attachment source, InstantSource clock) {
        this.source = source;
        this.clock = clock;
    }

    Attachment attachment() {
        return Attachment.of(source.name(), source.mediaType(), this::open);
    }

    synchronized boolean isLost() {
        return lost;
    }

    synchronized boolean isMissing() {
        return !lost && !fetched.isDone();
    }

    synchronized void giveUp() {
        lost = true;
    }

    /** What is left of the pause that the platform asked for. */
    synchronized Duration remainingWait() {
        Instant now = clock.instant();
        return now.isBefore(nextTry) ? Duration.between(now, nextTry) : Duration.ZERO;
    }

    // Read here, so that a download that breaks off counts too. One byte more shows the engine an oversized file.
    private InputStream open() throws IOException {
        if (!fetched.isDone()) {
            try (InputStream content = source.open()) {
                fetched.complete(content.readNBytes(Attachment.MAX_BYTES + 1));
            } catch (IOException e) {
                failed(e instanceof DownloadException refusal ? refusal.pause() : Duration.ZERO);
                throw e;
            }
        }
        return new ByteArrayInputStream(fetched.join());
    }

    private synchronized void failed(Duration pause) {
        Instant now = clock.instant();
        if (firstFailure == null) {
            firstFailure = now;
        }
        lost |= pause.compareTo(LONGEST_PAUSE) > 0 || !now.isBefore(firstFailure.plus(PATIENCE));
        nextTry = lost ? now : now.plus(pause);
    }
}
