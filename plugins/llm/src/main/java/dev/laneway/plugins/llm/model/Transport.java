package dev.laneway.plugins.llm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.plugins.llm.config.Endpoint;
import dev.laneway.sdk.net.Network;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpClient.Version;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Posts to a model's server, and blocks. A whole call runs on the run's own thread, so the interrupt of an abort closes
 * the socket at any point, also before the first token, and no text can arrive after the call is over. LangChain4j's
 * own client would also lose the {@code Retry-After} header.
 */
final class Transport implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final int LONGEST_ERROR = 16 * 1024;

    private final HttpClient client;
    private final Diagnosis diagnosis;

    Transport(Endpoint endpoint, Diagnosis diagnosis) {
        this.diagnosis = diagnosis;
        // Over plain HTTP the client would ask for an upgrade to HTTP/2, which several local servers mishandle.
        // It follows no redirect, so the key goes to the configured server alone.
        client = Network.current()
                .httpClient()
                .version(endpoint.baseUrl().startsWith("https:") ? Version.HTTP_2 : Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                // Its callbacks only hand bytes to the run's thread, which is not worth a trip through a pool.
                .executor(Runnable::run)
                .build();
    }

    /** A request that posts these bytes. */
    static HttpRequest.Builder post(String url, byte[] body) {
        return HttpRequest.newBuilder(URI.create(url)).POST(BodyPublishers.ofByteArray(body));
    }

    /**
     * Gives a successful response to the reader, and closes it afterwards.
     *
     * @param patience how long the server may take to begin its response
     * @throws ModelFailure for every failure
     */
    <T> T send(HttpRequest request, Optional<Duration> patience, BodyReader<T> reader) throws InterruptedException {
        // An asynchronous request could be on its way before the wait for it sees the abort.
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        try {
            HttpResponse<InputStream> response = patience.isPresent()
                    ? begin(request, patience.get())
                    : client.send(request, BodyHandlers.ofInputStream());
            try (InputStream body = response.body()) {
                if (response.statusCode() != 200) {
                    throw diagnosis.ofStatus(
                            response.statusCode(),
                            new String(body.readNBytes(LONGEST_ERROR), UTF_8),
                            Retries.retryAfter(response.headers(), Instant.now()));
                }
                return reader.read(
                        body, response.headers().firstValue("Content-Type").orElse(""));
            }
        } catch (IOException | ModelFailure failure) {
            // An interrupted read shows as a broken connection.
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw failure instanceof IOException network ? diagnosis.ofNetwork(network) : (ModelFailure) failure;
        }
    }

    @Override
    public void close() {
        client.shutdownNow();
    }

    /** The request's own time limit will not do: from Java 26 on it also covers the body, which may stream for long. */
    private HttpResponse<InputStream> begin(HttpRequest request, Duration patience)
            throws IOException, InterruptedException {
        CompletableFuture<HttpResponse<InputStream>> response = client.sendAsync(request, BodyHandlers.ofInputStream());
        try {
            return response.get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (TimeoutException e) {
            throw new HttpTimeoutException("No response began");
        } finally {
            if (!response.isDone()) {
                response.cancel(true);
            }
        }
    }

    @FunctionalInterface
    interface BodyReader<T> {
        T read(InputStream body, String contentType) throws IOException;
    }
}
