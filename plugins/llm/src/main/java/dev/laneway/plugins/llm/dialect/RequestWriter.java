package dev.laneway.plugins.llm.dialect;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Has LangChain4j write a request without sending it. LangChain4j offers no such call, so this stands in as its HTTP
 * client, and keeps what it is asked to send. That happens on the caller's thread.
 */
final class RequestWriter implements HttpClientBuilder {
    private static final ThreadLocal<@Nullable Request> WRITTEN = new ThreadLocal<>();

    private static final StreamingChatResponseHandler NO_RESPONSE = new StreamingChatResponseHandler() {
        @Override
        public void onCompleteResponse(ChatResponse response) {}

        @Override
        public void onError(Throwable failure) {}
    };

    /** The model must have been built with an instance of this class. */
    static Request write(StreamingChatModel model, Prompt prompt) {
        try {
            model.chat(
                    ChatRequest.builder()
                            .messages(prompt.messages())
                            .toolSpecifications(prompt.tools())
                            .maxOutputTokens(prompt.outputTokens() > 0 ? prompt.outputTokens() : null)
                            .build(),
                    NO_RESPONSE);
            return requireNonNull(WRITTEN.get(), "LangChain4j wrote no request");
        } finally {
            WRITTEN.remove();
            TreeCodecs.forget();
        }
    }

    @Override
    public HttpClient build() {
        return new HttpClient() {
            @Override
            public void execute(HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
                WRITTEN.set(new Request(request.url(), request.headers(), TreeCodecs.lastBody(), parser));
            }

            @Override
            public SuccessfulHttpResponse execute(HttpRequest request) {
                throw new UnsupportedOperationException("Every model call is streamed");
            }
        };
    }

    @Override
    public Duration connectTimeout() {
        return Duration.ZERO;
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
}
