package dev.laneway.plugins.llm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.plugins.llm.config.Endpoint;
import dev.laneway.sdk.net.Network;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventContext;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient.Version;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * LangChain4j's HTTP client, made to block. A whole streamed call runs on the run's own thread, so the interrupt of an
 * abort closes the socket at any point, also before the first token, and no text can arrive after the call is over.
 * LangChain4j's own client would also lose the {@code Retry-After} header.
 *
 * <p>Silence has no time limit here: a model may think for minutes, and the engine's stuck-session check ends the rest.
 */
final class Transport implements HttpClient, AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final int LONGEST_ERROR = 16 * 1024;
    private static final Pattern ERROR_DATA = Pattern.compile("\\s*\\{\\s*\"error\"\\s*:\\s*[{\"]");
    private static final Pattern LAST_DATA = Pattern.compile("\"finish_reason\"\\s*:\\s*\"\\w");

    private final java.net.http.HttpClient client;
    private final EncodedPrompt systemPrompt;
    private final Diagnosis diagnosis;

    Transport(Endpoint endpoint, EncodedPrompt systemPrompt, Diagnosis diagnosis) {
        this.systemPrompt = systemPrompt;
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

    /** Throws a {@link ModelFailure} for every failure. After an interrupt the thread's flag is set as well. */
    @Override
    public void execute(HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
        try {
            HttpResponse<InputStream> response = client.send(translate(request), BodyHandlers.ofInputStream());
            try (InputStream body = response.body()) {
                if (response.statusCode() != 200) {
                    throw diagnosis.ofStatus(
                            response.statusCode(),
                            new String(body.readNBytes(LONGEST_ERROR), UTF_8),
                            Retries.retryAfter(response.headers(), Instant.now()));
                }
                Watch watch = new Watch(listener);
                parser.parse(body, watch);
                watch.requireWhole(response.headers().firstValue("Content-Type").orElse(""));
                listener.onClose();
            }
        } catch (IOException e) {
            throw diagnosis.ofNetwork(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw diagnosis.ofEarlyEnd();
        }
    }

    @Override
    public SuccessfulHttpResponse execute(HttpRequest request) {
        throw new UnsupportedOperationException("Every model call is streamed");
    }

    @Override
    public void close() {
        client.shutdownNow();
    }

    /** The form in which LangChain4j takes a client. The time limits that it suggests are not used. */
    HttpClientBuilder asBuilder() {
        return new HttpClientBuilder() {
            @Override
            public Duration connectTimeout() {
                return CONNECT_TIMEOUT;
            }

            @Override
            public HttpClientBuilder connectTimeout(Duration timeout) {
                return this;
            }

            @Override
            public Duration readTimeout() {
                return Duration.ZERO;
            }

            @Override
            public HttpClientBuilder readTimeout(Duration timeout) {
                return this;
            }

            @Override
            public HttpClient build() {
                return Transport.this;
            }
        };
    }

    private java.net.http.HttpRequest translate(HttpRequest request) {
        var builder = java.net.http.HttpRequest.newBuilder(URI.create(request.url()))
                .POST(BodyPublishers.ofByteArray(systemPrompt.fillIn(request.body())));
        request.headers().forEach((name, values) -> values.forEach(value -> builder.header(name, value)));
        return builder.build();
    }

    /** Sees that a stream is whole. LangChain4j would take half an answer for all of it, and only log a bad event. */
    private final class Watch implements ServerSentEventListener {
        private final ServerSentEventListener listener;
        private boolean begun;
        private boolean ended;
        private @Nullable ModelFailure failure;

        Watch(ServerSentEventListener listener) {
            this.listener = listener;
        }

        @Override
        public void onEvent(ServerSentEvent event, ServerSentEventContext context) {
            begun = true;
            String data = event.data();
            ended = ended
                    || data.equals("[DONE]")
                    || "message_stop".equals(event.event())
                    || LAST_DATA.matcher(data).find();
            if ("error".equals(event.event()) || ERROR_DATA.matcher(data).lookingAt()) {
                failure = diagnosis.ofErrorEvent(data);
            } else {
                try {
                    listener.onEvent(event, context);
                } catch (RuntimeException e) {
                    failure = diagnosis.ofUnreadableStream();
                }
            }
            if (failure != null) {
                context.parsingHandle().cancel();
            }
        }

        @Override
        public void onError(Throwable error) {
            if (!ended) {
                failure = diagnosis.ofEarlyEnd();
            }
        }

        void requireWhole(String contentType) {
            if (failure != null) {
                throw failure;
            }
            if (!ended) {
                throw begun || contentType.contains("event-stream") ? diagnosis.ofEarlyEnd() : diagnosis.ofNoStream();
            }
        }
    }
}
