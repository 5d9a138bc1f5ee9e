package dev.laneway.plugins.llm.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.dialect.Dialect;
import dev.laneway.plugins.llm.dialect.StopReason;
import dev.laneway.plugins.llm.dialect.StreamedAnswer;
import dev.laneway.plugins.llm.json.Json;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventContext;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one response to its end, and sees that it is whole: an error in any shape, a missing end and an endless answer
 * are failures. Silence has no time limit here, since a model may think for minutes; the engine's stuck-session check
 * ends the rest.
 */
final class ResponseStream implements ServerSentEventListener {
    /** More than any model may write in one answer, and far less than the engine lets a run write. */
    private static final int MOST_CHARACTERS = 1_000_000;

    /** A response is read to its end so that its connection can be used again, but that is not worth a long wait. */
    private static final Duration PATIENCE_AFTER_STOP = Duration.ofSeconds(2);

    /** Some servers write an error outside any event, where the parser passes over it. */
    private static final Pattern STRAY_ERROR = Pattern.compile(
            "^(?:error: ?(.*)|([\\[{][\\s\\[{]*\"(?:error|object\" *: *\"error|type\" *: *\"error)\"[\\s\\S]*))",
            Pattern.MULTILINE);

    private final LimitedBody body;
    private final StreamedAnswer answer;
    private final Dialect.EventReader reader;
    private final Diagnosis diagnosis;
    private final CompletableFuture<Boolean> firstEvent = new CompletableFuture<>();
    private @Nullable CompletableFuture<Boolean> closed;
    private @Nullable ModelFailure failure;
    private boolean begun;
    private boolean saidDone;

    ResponseStream(InputStream body, Dialect dialect, StreamedAnswer answer, Diagnosis diagnosis) {
        this.body = new LimitedBody(body);
        this.answer = answer;
        this.diagnosis = diagnosis;
        reader = dialect.reader(answer);
    }

    /**
     * Fills the answer, and returns why the model stopped.
     *
     * @param patience how long the first event may take
     * @throws ModelFailure unless the response is whole
     */
    StopReason read(ServerSentEventParser parser, String contentType, Optional<Duration> patience) {
        patience.ifPresent(limit -> closeUnless(firstEvent, limit));
        parser.parse(body, this);
        if (!firstEvent.complete(true) && firstEvent.isCompletedExceptionally()) {
            throw diagnosis.ofSilence();
        }
        if (closed != null) {
            closed.complete(true);
        }
        if (failure != null) {
            throw failure;
        }
        if (answer.stopReason().isEmpty()) {
            requireQuietEnd(contentType);
        }
        reader.finish();
        return answer.stopReason().orElse(StopReason.FINISHED);
    }

    @Override
    public void onEvent(ServerSentEvent event, ServerSentEventContext context) {
        body.eventEnded();
        firstEvent.complete(true);
        try {
            take(event);
        } catch (RuntimeException e) {
            // The parser would only log it, with whatever the event holds.
            failure = e instanceof ModelFailure known ? known : diagnosis.ofUnreadableStream();
            context.parsingHandle().cancel();
        }
    }

    /** What counts is whether the stop had come by then. */
    @Override
    public void onError(Throwable error) {}

    private void take(ServerSentEvent event) {
        String data = event.data().strip();
        if (data.equals("[DONE]")) {
            saidDone = true;
        } else if ("error".equals(event.event())) {
            throw diagnosis.ofErrorEvent(data);
        } else if (!data.isEmpty() && !"ping".equals(event.event())) {
            JsonNode json = Json.tree(data);
            if (isError(json) || isError(json.path(0))) {
                throw diagnosis.ofErrorEvent(data);
            }
            if (!json.isObject()) {
                throw data.startsWith("<") && !begun ? diagnosis.ofNoStream() : diagnosis.ofUnreadableStream();
            }
            reader.read(json);
        }
        begun = true;
        if (answer.characters() > MOST_CHARACTERS) {
            throw diagnosis.ofEndlessStream();
        }
        if (closed == null && (saidDone || answer.stopReason().isPresent())) {
            closed = new CompletableFuture<>();
            closeUnless(closed, PATIENCE_AFTER_STOP);
        }
    }

    /** Some servers give no reason for the stop, and only say that they are done. */
    private void requireQuietEnd(String contentType) {
        if (body.isOverLimit()) {
            throw diagnosis.ofEndlessStream();
        }
        Matcher stray = STRAY_ERROR.matcher(body.tail());
        if (stray.find()) {
            throw diagnosis.ofErrorEvent(Objects.requireNonNullElse(stray.group(1), stray.group()));
        }
        if (!saidDone || !reader.mayEndWithoutReason()) {
            throw begun || contentType.contains("event-stream") || contentType.contains("ndjson")
                    ? diagnosis.ofEarlyEnd()
                    : diagnosis.ofNoStream();
        }
    }

    private void closeUnless(CompletableFuture<Boolean> event, Duration limit) {
        var unused = event.orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS).exceptionally(timeout -> closeBody());
    }

    private boolean closeBody() {
        try {
            body.close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean isError(JsonNode event) {
        return isPresent(event.path("error"))
                || isPresent(event.path("choices").path(0).path("error"))
                || isPresent(event.path("response").path("error"))
                || "error".equals(event.path("type").textValue())
                || "error".equals(event.path("object").textValue())
                || (!event.has("choices")
                        && !event.has("type")
                        && (event.path("message").isTextual() || event.has("detail")));
    }

    /** Some servers put an empty error into every event. */
    private static boolean isPresent(JsonNode error) {
        return error.isValueNode() ? error.asBoolean() || !Json.text(error).isBlank() : !error.isEmpty();
    }
}
