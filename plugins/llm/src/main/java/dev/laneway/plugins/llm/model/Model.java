package dev.laneway.plugins.llm.model;

import dev.laneway.plugins.llm.config.Endpoint;
import dev.laneway.plugins.llm.config.Settings;
import dev.laneway.plugins.llm.dialect.Reasoning;
import dev.laneway.plugins.llm.model.ModelFailure.Kind;
import dev.laneway.sdk.check.CheckResult;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One configured model. It repeats a request that failed: changed, if the refusal says how, or else after a wait. */
public final class Model implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Model.class);
    private static final List<ChatMessage> TINY_QUESTION = List.of(UserMessage.from("Answer with the word OK."));
    private static final Duration CHECK_PATIENCE = Duration.ofSeconds(50);
    private static final Pattern ABOUT_SCHEMAS = Pattern.compile("(?i)schema|grammar|function.{0,3}parameters");

    private final Endpoint endpoint;
    private final Settings settings;
    private final boolean hasFallback;
    private final ModelServer server;
    private final AtomicInteger reportedLeftOut = new AtomicInteger();
    private volatile Adaptations learned;
    private volatile boolean wasDown;

    private Model(Endpoint endpoint, Settings settings, boolean hasFallback) {
        this.endpoint = endpoint;
        this.settings = settings;
        this.hasFallback = hasFallback;
        server = new ModelServer(endpoint);
        learned = Adaptations.initial(endpoint);
    }

    /** The main model, then its fallbacks. It connects to nothing yet. */
    public static List<Model> allOf(Settings settings) {
        List<Endpoint> endpoints = settings.endpoints();
        return IntStream.range(0, endpoints.size())
                .mapToObj(i -> new Model(endpoints.get(i), settings, i < endpoints.size() - 1))
                .toList();
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    /** What its {@link Reasoning} is marked with. */
    public String id() {
        return server.id();
    }

    /** The most that a request may hold. {@link #prepare} may lower it. */
    public int requestTokens() {
        return server.requestTokens();
    }

    /**
     * Learns the model's window, where its server tells it.
     *
     * @param fixedTokens what every request holds besides the conversation
     * @throws ModelFailure once retries are spent or useless, or if that leaves no room
     */
    public void prepare(int fixedTokens) throws InterruptedException {
        for (int retries = 0; ; retries++) {
            try {
                server.prepare();
                requireRoom(fixedTokens);
                return;
            } catch (ModelFailure failure) {
                waitAfter(failure, retries);
            }
        }
    }

    /** As {@link #prepare}, with one try, so that a turn's messages are measured against the real window. */
    public void prepareIfUp() throws InterruptedException {
        try {
            if (!wasDown) {
                server.prepare();
            }
        } catch (ModelFailure failure) {
            log.debug("The window of {} is not known yet. {}", endpoint.model(), failure.reason());
        }
    }

    /**
     * Streams one answer to the listener, on the calling thread. An interrupt closes the request.
     *
     * @throws ModelFailure once retries are spent or useless
     */
    public Completion complete(List<ChatMessage> messages, List<ToolSpecification> tools, Listener listener)
            throws InterruptedException {
        return complete(
                messages,
                tools,
                listener,
                hasFallback ? Optional.of(settings.fallbackAfter()) : Optional.empty(),
                true);
    }

    /**
     * Whether this failure would meet every conversation, and may pass by itself. A plain HTTP 500 does not say whether
     * the server is down or one message broke it, so the server is asked a question that breaks nothing.
     */
    public boolean isOutage(ModelFailure failure) throws InterruptedException {
        if (failure.kind() != Kind.SERVER_ERROR) {
            return failure.kind().mayPass();
        }
        try {
            complete(TINY_QUESTION, List.of(), Listener.NOBODY, Optional.of(CHECK_PATIENCE), false);
            return false;
        } catch (ModelFailure again) {
            return again.kind().mayPass();
        }
    }

    /** Asks one tiny question, with the tools that a turn would offer. */
    public CheckResult check(List<ToolSpecification> tools, int fixedTokens) throws InterruptedException {
        String subject = "model " + endpoint.model();
        ModelFailure failure;
        try {
            server.prepare();
            requireRoom(fixedTokens);
            complete(TINY_QUESTION, tools, Listener.NOBODY, Optional.of(CHECK_PATIENCE), false);
            failure = server.misconfiguration().or(() -> toolsLeftOut(tools)).orElse(null);
        } catch (ModelFailure refusal) {
            failure = refusal;
        }
        if (failure == null) {
            String window = server.ollama()
                    .map(model -> ", with a window of " + model.window() + " tokens")
                    .orElse("");
            return CheckResult.passed(subject, "answered at " + endpoint.baseUrl() + window);
        }
        String usualRemedy = failure.kind().mayPass()
                ? "Try again later. If it lasts, look at the server's own log or status page."
                : "Check the settings under " + endpoint.section() + " against the provider's documents.";
        return CheckResult.failed(
                subject, failure.problem(), failure.remedy().isEmpty() ? usualRemedy : failure.remedy());
    }

    @Override
    public void close() {
        server.close();
    }

    private Completion complete(
            List<ChatMessage> messages,
            List<ToolSpecification> tools,
            Listener listener,
            Optional<Duration> patience,
            boolean mayWait)
            throws InterruptedException {
        Adaptations known = learned;
        Adaptations tried = known;
        int retries = 0;
        while (true) {
            List<ToolSpecification> offered = tried.offered(tools);
            try {
                Completion completion = server.send(messages, offered, tried, patience, listener);
                wasDown = false;
                if (!tried.equals(known)) {
                    learn(tried);
                }
                // The count shows most changes, and comparing the tools themselves would cost each request.
                int leftOut = tools.size() - offered.size();
                if (leftOut > 0 && reportedLeftOut.getAndSet(leftOut) != leftOut) {
                    toolsLeftOut(tools).ifPresent(loss -> log.warn(loss.reason()));
                }
                return completion;
            } catch (ModelFailure failure) {
                listener.restart();
                Optional<Adaptations> adapted = adapt(tried, failure, offered, patience);
                if (adapted.isPresent()) {
                    log.debug("{} Trying again in another form.", failure.problem());
                    tried = adapted.get();
                } else if (mayWait) {
                    waitAfter(failure, retries++);
                } else {
                    throw failure;
                }
            }
        }
    }

    private void requireRoom(int fixedTokens) {
        if (fixedTokens >= requestTokens()) {
            throw new ModelFailure(
                    Kind.SETUP,
                    "The system prompt and the tools' descriptions are about %d tokens, where a request to %s has room for %d."
                            .formatted(fixedTokens, endpoint.model(), requestTokens()),
                    "Offer fewer tools, or raise " + endpoint.setting("contextTokens") + " if the model takes more.");
        }
    }

    private Optional<Adaptations> adapt(
            Adaptations tried, ModelFailure failure, List<ToolSpecification> offered, Optional<Duration> patience)
            throws InterruptedException {
        if (failure.kind() == Kind.TRANSIENT) {
            return Optional.empty();
        }
        Optional<Adaptations> named = tried.after(failure.response(), endpoint, offered);
        if (named.isPresent() || offered.isEmpty()) {
            return named;
        }
        // An operator who has configured tool servers would rather hear of it than have an agent without them.
        if (failure.kind() == Kind.NO_TOOLS && settings.mcpServers().isEmpty()) {
            return Optional.of(tried.withMostTools(0));
        }
        List<ToolSpecification> refused = isAboutSchemas(failure) ? refusedAmong(offered, tried, patience) : List.of();
        return refused.isEmpty() ? Optional.empty() : Optional.of(tried.without(refused));
    }

    /** Finds by halving the tools whose schemas a server refuses without naming them. */
    private List<ToolSpecification> refusedAmong(
            List<ToolSpecification> tools, Adaptations tried, Optional<Duration> patience) throws InterruptedException {
        try {
            server.send(TINY_QUESTION, tools, tried, patience, Listener.NOBODY);
            return List.of();
        } catch (ModelFailure failure) {
            if (!isAboutSchemas(failure)) {
                return List.of();
            }
        }
        if (tools.size() == 1) {
            return tools;
        }
        List<ToolSpecification> refused =
                new ArrayList<>(refusedAmong(tools.subList(0, tools.size() / 2), tried, patience));
        refused.addAll(refusedAmong(tools.subList(tools.size() / 2, tools.size()), tried, patience));
        return refused;
    }

    private void learn(Adaptations accepted) {
        learned = accepted;
        if (accepted.mostTools() == 0) {
            log.info("The model {} takes no tools, so it cannot start subagents.", endpoint.model());
        }
    }

    private Optional<ModelFailure> toolsLeftOut(List<ToolSpecification> tools) {
        List<ToolSpecification> offered = learned.offered(tools);
        if (offered.size() == tools.size() || learned.mostTools() == 0) {
            return Optional.empty();
        }
        return Optional.of(new ModelFailure(
                Kind.SETUP,
                "The model %s is offered %d of %d tools, because its server refuses the schemas or the number of these: %s."
                        .formatted(
                                endpoint.model(),
                                offered.size(),
                                tools.size(),
                                tools.stream()
                                        .filter(tool -> !offered.contains(tool))
                                        .map(ToolSpecification::name)
                                        .collect(Collectors.joining(", "))),
                "Choose the tools with runtimes.llm.mcpServers.NAME.tools."));
    }

    /** While a fallback stands ready, a model that is known to be down gets one try, and no long wait is made. */
    private void waitAfter(ModelFailure failure, int retries) throws InterruptedException {
        boolean isLeftToFallback =
                hasFallback && (wasDown || failure.retryAfter().compareTo(Retries.LONGEST_WAIT_WITH_FALLBACK) > 0);
        Duration wait;
        try {
            wait = Retries.waitAfter(failure, retries, isLeftToFallback ? 0 : settings.maxRetries());
        } catch (ModelFailure last) {
            wasDown = last.kind().isOutOfService();
            throw last;
        }
        log.debug("{} Trying again in {} ms.", failure.reason(), wait.toMillis());
        Thread.sleep(wait);
    }

    private static boolean isAboutSchemas(ModelFailure failure) {
        return (failure.kind() == Kind.REJECTED || failure.kind() == Kind.SERVER_ERROR)
                && ABOUT_SCHEMAS.matcher(failure.response()).find();
    }
}
