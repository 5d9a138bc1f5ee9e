package dev.laneway.plugins.llm.model;

import dev.laneway.plugins.llm.config.Api;
import dev.laneway.plugins.llm.config.Endpoint;
import dev.laneway.plugins.llm.dialect.AnthropicMessages;
import dev.laneway.plugins.llm.dialect.ChatCompletions;
import dev.laneway.plugins.llm.dialect.Dialect;
import dev.laneway.plugins.llm.dialect.OllamaChat;
import dev.laneway.plugins.llm.dialect.Prompt;
import dev.laneway.plugins.llm.dialect.Request;
import dev.laneway.plugins.llm.dialect.Responses;
import dev.laneway.plugins.llm.dialect.StopReason;
import dev.laneway.plugins.llm.dialect.StreamedAnswer;
import dev.laneway.plugins.llm.json.Json;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes single requests to one model, each in the form that the caller names. All turns share it, and its connections. */
final class ModelServer implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ModelServer.class);

    private final Endpoint endpoint;
    private final Diagnosis diagnosis;
    private final Transport transport;
    private final Map<Api, Dialect> dialects = new ConcurrentHashMap<>();
    private final AtomicBoolean isUndeclaredOllama = new AtomicBoolean();
    private volatile @Nullable OllamaModel ollama;

    /**
     * Rises with each answer that began in reasoning, and falls with each that did not. One answer decides little, since a
     * person can have a model write anything, and this holds for everybody.
     */
    private final AtomicInteger beginsInReasoning = new AtomicInteger();

    /** Connects to nothing yet. */
    ModelServer(Endpoint endpoint) {
        this.endpoint = endpoint;
        diagnosis = new Diagnosis(endpoint);
        transport = new Transport(endpoint, diagnosis);
        if (endpoint.api() != Api.OLLAMA_CHAT) {
            dialect(endpoint.api());
        }
    }

    /** Names the server and the model in what is stored. */
    String id() {
        return endpoint.baseUrl() + " " + endpoint.model();
    }

    /** The most that a request may hold, as far as is known before {@link #prepare} has succeeded. */
    int requestTokens() {
        OllamaModel known = ollama;
        return known == null ? endpoint.contextTokens() : known.requestTokens(endpoint);
    }

    /** Asks the server, once, what must be known before a request can be written. */
    void prepare() throws InterruptedException {
        if (endpoint.api() == Api.OLLAMA_CHAT && ollama == null) {
            ollama = OllamaModel.ask(endpoint, transport);
        }
    }

    Optional<OllamaModel> ollama() {
        return Optional.ofNullable(ollama);
    }

    /** Present once a response has shown that the settings lose history in silence. */
    Optional<ModelFailure> misconfiguration() {
        return isUndeclaredOllama.get()
                ? Optional.of(new ModelFailure(
                        ModelFailure.Kind.SETUP,
                        "The server at %s is Ollama, which cuts a long conversation in silence when it is called as openai."
                                .formatted(endpoint.baseUrl()),
                        "Set " + endpoint.setting("provider") + " to ollama."))
                : Optional.empty();
    }

    /**
     * Streams one answer to the listener, on the calling thread. An interrupt closes the request.
     *
     * @param patience how long the server may take to begin its response
     * @throws ModelFailure for every failure
     */
    Completion send(
            List<ChatMessage> messages,
            List<ToolSpecification> tools,
            Adaptations adaptations,
            Optional<Duration> patience,
            Listener listener)
            throws InterruptedException {
        prepare();
        Api api = adaptations.api(endpoint);
        Dialect dialect = dialect(api);
        Request request = write(dialect, messages, tools, adaptations);
        var post = Transport.post(request.url(), Json.bytes(request.body()));
        request.headers().forEach((name, values) -> values.forEach(value -> post.header(name, value)));

        int evidence = beginsInReasoning.get();
        ReasoningTags text = new ReasoningTags(listener, evidence > 0, evidence > 2);
        StreamedAnswer answer = new StreamedAnswer(adaptations.outputTokens(), text::add, listener::working);
        StopReason stop;
        try {
            stop = transport.send(
                    post.build(),
                    patience,
                    (body, type) -> new ResponseStream(body, dialect, answer, diagnosis)
                            .read(request.parser(), type, patience));
        } finally {
            listener.used(answer.usedInput(), answer.usedOutput());
        }
        if (stop == StopReason.BROKEN) {
            throw diagnosis.ofBrokenAnswer(answer.stopDetail());
        }
        if (stop == StopReason.REFUSED) {
            throw diagnosis.ofRefusedAnswer(answer.stopDetail());
        }
        String visible = text.finish(stop == StopReason.FINISHED);
        if (text.beganInReasoning() || !visible.isBlank()) {
            beginsInReasoning.updateAndGet(known -> Math.clamp(known + (text.beganInReasoning() ? 2L : -1L), 0, 10));
        }
        return new Completion(
                visible,
                answer.toolCalls(),
                answer.reasoning(id(), api),
                stop,
                stop == StopReason.UNKNOWN ? diagnosis.line(answer.stopDetail()) : "");
    }

    @Override
    public void close() {
        transport.close();
    }

    private Request write(
            Dialect dialect, List<ChatMessage> messages, List<ToolSpecification> tools, Adaptations adaptations) {
        List<ChatMessage> written = dialect.takesImagesInResults() ? messages : ResultImages.moveOut(messages);
        if (ollama().filter(model -> !model.seesImages()).isPresent()
                && written.stream().anyMatch(message -> message instanceof UserMessage user && !user.hasSingleText())) {
            throw diagnosis.ofBlindModel();
        }
        try {
            return dialect.write(new Prompt(written, tools, adaptations.outputTokens(), adaptations.quirks()));
        } catch (RuntimeException e) {
            log.warn(
                    "A request to {} could not be written: {}",
                    endpoint.model(),
                    e.getClass().getName());
            throw diagnosis.ofUnwritableRequest();
        }
    }

    private Dialect dialect(Api api) {
        return dialects.computeIfAbsent(api, unused -> switch (api) {
            case CHAT_COMPLETIONS -> new ChatCompletions(endpoint, this::metOllama);
            case RESPONSES -> new Responses(endpoint);
            case ANTHROPIC_MESSAGES -> new AnthropicMessages(endpoint);
            case OLLAMA_CHAT -> new OllamaChat(endpoint, ollama().orElseThrow().window());
        });
    }

    private void metOllama() {
        if (isUndeclaredOllama.compareAndSet(false, true)) {
            log.warn(misconfiguration().orElseThrow().reason());
        }
    }
}
