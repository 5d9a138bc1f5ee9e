package dev.laneway.plugins.llm.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.mcp.McpFailure.Kind;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;

/**
 * Waits for a server's answers, and ends the transport of one that is frozen.
 *
 * <p>An unanswered probe alone proves nothing, since a server with one thread cannot answer while a tool works. So a
 * server counts as frozen only if it also has no call to work on, or the system has stopped its process. A remote
 * server's process cannot be seen, so its silence during a call has a limit too.
 *
 * <p>Time is counted in waits of a second, not read from a clock, so that a pause of the gateway condemns nobody.
 */
final class Liveness {
    private static final Logger log = LoggerFactory.getLogger(Liveness.class);
    /** Some supervisors throttle a process by stopping it for moments. */
    private static final int SECONDS_STOPPED = 3;

    private final String title;
    private final Transport transport;
    private final Duration silenceTimeout;
    private final AtomicInteger runningCalls = new AtomicInteger();

    Liveness(String title, Transport transport, Duration silenceTimeout) {
        this.title = title;
        this.transport = transport;
        this.silenceTimeout = silenceTimeout;
    }

    /** How long a server that has no call to work on may take to answer. */
    static Duration idleTimeout(Duration silenceTimeout) {
        return Duration.ofSeconds(silenceTimeout.toSeconds() / 3);
    }

    boolean hasRunningCalls() {
        return runningCalls.get() > 0;
    }

    /** Waits for the answer to a request that should be quick. */
    <T> T await(Mono<T> request, String what, Duration timeout) throws McpFailure, InterruptedException {
        try (Wait<T> wait = new Wait<>(request)) {
            for (long seconds = 1; !wait.endsWithinASecond(); seconds++) {
                wait.endIfStopped(true);
                if (seconds >= timeout.toSeconds()) {
                    throw new McpFailure(Kind.TIMED_OUT, "it did not answer %s within %d s".formatted(what, seconds));
                }
            }
            return wait.result();
        }
    }

    /** Waits until the server has answered the probe, for as long as it may be busy with other calls. */
    void awaitProbe(Mono<JsonNode> probe) throws McpFailure, InterruptedException {
        try (Wait<JsonNode> wait = new Wait<>(probe)) {
            for (long idleSeconds = 0; !wait.endsWithinASecond(); ) {
                wait.endIfStopped(true);
                idleSeconds = hasRunningCalls() ? 0 : idleSeconds + 1;
                if (idleSeconds >= idleTimeout(silenceTimeout).toSeconds()) {
                    endAsFrozen("it did not answer for " + idleSeconds + " s");
                }
            }
            wait.result();
        }
    }

    /** Waits for a call, however long, while the server lives. */
    JsonNode awaitCall(Mono<JsonNode> call, Supplier<Mono<JsonNode>> probes) throws McpFailure, InterruptedException {
        long secondsBetweenProbes = Math.clamp(silenceTimeout.toSeconds() / 9, 1, 5);
        CompletableFuture<?> probe = CompletableFuture.completedFuture(true);
        runningCalls.incrementAndGet();
        try (Wait<JsonNode> wait = new Wait<>(call)) {
            long signs = transport.signsOfLife();
            for (long silentSeconds = 0; !wait.endsWithinASecond(); ) {
                long signsBefore = signs;
                signs = transport.signsOfLife();
                silentSeconds = signs == signsBefore ? silentSeconds + 1 : 0;
                wait.endIfStopped(silentSeconds > 0 && !probe.isDone());
                if (!transport.isLocal() && silentSeconds >= silenceTimeout.toSeconds()) {
                    endAsFrozen("it did not answer for " + silentSeconds + " s");
                } else if (probe.isDone() && silentSeconds > 0 && silentSeconds % secondsBetweenProbes == 0) {
                    probe = probes.get().toFuture();
                }
            }
            return wait.result();
        } finally {
            runningCalls.decrementAndGet();
            probe.cancel(true);
        }
    }

    private void endAsFrozen(String reason) {
        if (transport.isOpen()) {
            log.warn("{} counts as frozen, and is {}: {}.", title, transport.isLocal() ? "ended" : "left", reason);
            transport.end(reason);
        }
    }

    /** One request. Closing it cancels the request, if that is still open. */
    private final class Wait<T> implements AutoCloseable {
        private final CompletableFuture<@Nullable T> answer;
        private int stoppedSeconds;

        Wait(Mono<T> request) {
            answer = request.toFuture();
        }

        boolean endsWithinASecond() throws InterruptedException {
            try {
                answer.get(1, TimeUnit.SECONDS);
                return true;
            } catch (ExecutionException | TimeoutException e) {
                return answer.isDone();
            }
        }

        /** @param isSilent whether it owes an answer; a server that answers may stop its own helpers as it likes */
        void endIfStopped(boolean isSilent) {
            stoppedSeconds = isSilent && transport.isStopped() ? stoppedSeconds + 1 : 0;
            if (stoppedSeconds >= SECONDS_STOPPED) {
                endAsFrozen("its process was stopped by a signal");
            }
        }

        T result() throws McpFailure {
            if (!answer.isCompletedExceptionally()) {
                return requireNonNull(answer.resultNow());
            }
            Throwable cause = answer.exceptionNow();
            throw cause instanceof McpFailure failure
                    ? failure
                    : new McpFailure(Kind.LOST, transport.redactError(cause.toString()));
        }

        @Override
        public void close() {
            answer.cancel(true);
        }
    }
}
