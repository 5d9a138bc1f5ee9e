package dev.laneway.plugins.llm.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.config.Api;
import dev.laneway.plugins.llm.config.Endpoint;
import dev.laneway.plugins.llm.json.Json;
import dev.laneway.plugins.llm.model.ModelFailure.Kind;
import dev.laneway.sdk.net.ProxyException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;

/**
 * Makes the failures of one model, so that no provider's words pass without the key taken out. Compatible servers
 * share no error codes, so the kinds that a status does not settle go by the words.
 */
final class Diagnosis {
    private static final int LONGEST_QUOTE = 300;
    private static final int LONGEST_RESPONSE = 4000;
    private static final Pattern BAD_KEY =
            words("(invalid|incorrect|valid)[ _](x-)?api.?key|api.?key (is )?(not |in)valid|authentication_error");
    private static final Pattern NO_CREDIT = words(
            "insufficient_quota|credit.balance|insufficient balance"
                    + "|(usage|spend)_limit_(exceeded|reached)|billing_(error|hard_limit)|reached your specified .{0,20}usage limits");
    private static final Pattern NO_MEMORY = words("requires more system memory|out of memory|unable to allocate");
    private static final Pattern NO_MODEL =
            words("model_not_found|invalid.model|not a valid model|model.{0,80}(does not|not) exist");
    private static final Pattern NO_TOOLS = words("not support (tool|function)|support tool use"
            + "|(tools?|tool use|tool calling|function calling).? (is |are )?not (supported|enabled)"
            + "|tools with .{0,40}not supported|enable-auto-tool-choice|--jinja");
    private static final Pattern OVERFLOW = words("context.(length|window|size|limit)|(prompt|input) is too long");
    private static final Pattern LIKELY_OVERFLOW = words("too many (input )?tokens|token count.{0,40}exceed"
            + "|maximum prompt length|reduce the length|token limit|(prompt|input).{0,40}exceed.{0,40}(length|tokens)");
    private static final Pattern BAD_INPUT = words("\\bimages?\\b|moderation|flagged|content.?(filter|policy)");

    private static final Pattern RATE = words("\\brate");

    /** The fields in which a refusal quotes the conversation, whose words must not be taken for the server's. */
    private static final List<String> QUOTES =
            List.of("failed_generation", "input", "flagged_input", "delta", "output");

    private final Endpoint endpoint;
    private final String server;

    Diagnosis(Endpoint endpoint) {
        this.endpoint = endpoint;
        server = "The model server at " + endpoint.baseUrl();
    }

    ModelFailure ofStatus(int status, String body, Duration retryAfter) {
        if (status == 407) {
            return new ModelFailure(
                    Kind.SETUP, "The proxy wants a login (HTTP 407).", "Check the user and password in HTTPS_PROXY.");
        }
        return ofRefusal(status, "%s answered HTTP %d".formatted(server, status), body, retryAfter);
    }

    /** An error that came after the status 200. With no status of its own, it is taken to be a passing one. */
    ModelFailure ofErrorEvent(String data) {
        JsonNode event = Json.tree(data);
        int status = Stream.of("/error/code", "/error/status", "/choices/0/error/code", "/code", "/0/error/code")
                .map(pointer -> event.at(pointer).asInt())
                .filter(code -> code >= 400 && code < 600)
                .findFirst()
                .orElseGet(() -> {
                    boolean isOurs = data.contains("invalid_request")
                            || data.contains("invalid_prompt")
                            || has(OVERFLOW, data)
                            || (has(LIKELY_OVERFLOW, data) && !has(RATE, data));
                    return has(BAD_KEY, data) ? 401 : isOurs ? 400 : 503;
                });
        return ofRefusal(status, server + " reported an error", data, Duration.ZERO);
    }

    ModelFailure ofNetwork(IOException failure) {
        if (failure instanceof ProxyException) {
            return new ModelFailure(
                    Kind.TRANSIENT, server + " cannot be reached.", String.valueOf(failure.getMessage()));
        }
        if (failure instanceof SSLHandshakeException) {
            return new ModelFailure(
                    Kind.SETUP,
                    server + " cannot be reached securely" + quote(failure),
                    "If a private authority signs its certificate, name that in SSL_CERT_FILE.");
        }
        if (failure instanceof ConnectException || failure instanceof HttpConnectTimeoutException) {
            return new ModelFailure(
                    Kind.TRANSIENT,
                    "%s cannot be reached: %s.".formatted(server, whyUnreachable(failure)),
                    "Check that it is running, and " + endpoint.setting("baseUrl") + ".");
        }
        if (failure instanceof HttpTimeoutException) {
            return ofSilence();
        }
        return new ModelFailure(Kind.TRANSIENT, server + " broke the connection" + quote(failure));
    }

    ModelFailure ofSilence() {
        return new ModelFailure(Kind.SILENT, server + " did not begin to answer in time.");
    }

    ModelFailure ofEarlyEnd() {
        return new ModelFailure(Kind.TRANSIENT, server + " stopped in the middle of its answer.");
    }

    ModelFailure ofNoStream() {
        return new ModelFailure(
                Kind.SETUP,
                server + " did not answer as a model does.",
                "Check %s and %s.".formatted(endpoint.setting("baseUrl"), endpoint.setting("provider")));
    }

    ModelFailure ofUnreadableStream() {
        return new ModelFailure(Kind.TRANSIENT, server + " sent an answer that cannot be read.");
    }

    ModelFailure ofEndlessStream() {
        return new ModelFailure(
                Kind.UNUSABLE, server + " sent an answer that is too long to have an end, so it was stopped.");
    }

    ModelFailure ofBrokenAnswer(String detail) {
        return new ModelFailure(Kind.TRANSIENT, server + " reported an error" + quote(detail));
    }

    ModelFailure ofRefusedAnswer(String detail) {
        return new ModelFailure(
                Kind.REFUSED, "The model refused (%s). %s withheld the answer.".formatted(line(detail), server));
    }

    ModelFailure ofUnwritableRequest() {
        return new ModelFailure(Kind.REJECTED, "The conversation holds something that cannot be put into a request.");
    }

    ModelFailure ofBlindModel() {
        return new ModelFailure(Kind.REJECTED, "The model " + endpoint.model() + " cannot see images.");
    }

    /** The provider's words on one short line. */
    String line(String words) {
        String line = endpoint.key()
                .map(key -> key.hideIn(words))
                .orElse(words)
                .replaceAll("[\\s\\v\\p{Cc}]+", " ")
                .strip();
        return line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "…" : line;
    }

    private ModelFailure ofRefusal(int status, String opening, String body, Duration retryAfter) {
        String own = withoutQuotes(body);
        String response =
                own.substring(0, Math.min(own.length(), LONGEST_RESPONSE)).replaceAll("\\s+", " ");
        if (status == 401 || (status / 100 == 4 && has(BAD_KEY, response))) {
            return endpoint.key()
                    .map(key -> new ModelFailure(
                            Kind.SETUP,
                            "%s refused the API key (HTTP %d).".formatted(server, status),
                            "Check " + key.source() + "."))
                    .orElseGet(() -> new ModelFailure(
                            Kind.SETUP,
                            "%s needs an API key (HTTP %d).".formatted(server, status),
                            "Set " + endpoint.setting("apiKey") + "."));
        }
        String problem = opening + quote(body);
        if (status == 402 || has(NO_CREDIT, response)) {
            return new ModelFailure(Kind.SETUP, problem, "Add credit to the account, or raise its limit.");
        }
        if (status == 500 && has(NO_MEMORY, response)) {
            return new ModelFailure(
                    Kind.SETUP, problem, "Lower " + endpoint.setting("contextTokens") + ", or choose a smaller model.");
        }
        Kind kind = kindOf(status, response);
        return new ModelFailure(kind, problem, remedy(kind, status, response), response, retryAfter);
    }

    private static String withoutQuotes(String body) {
        JsonNode root = Json.tree(body);
        QUOTES.forEach(field -> root.findParents(field).forEach(parent -> ((ObjectNode) parent).remove(field)));
        return root.isContainerNode() ? root.toString() : body;
    }

    private static Kind kindOf(int status, String response) {
        // A request larger than a whole minute's allowance would be refused after any wait.
        if (status == 429 && response.contains("Request too large")) {
            return Kind.TOO_MANY_TOKENS;
        }
        if (status > 500 && has(OVERFLOW, response)) {
            return Kind.TOO_MANY_TOKENS;
        }
        if (status == 408 || status == 409 || status == 429 || status > 500) {
            return Kind.TRANSIENT;
        }
        if (has(NO_TOOLS, response)) {
            return Kind.NO_TOOLS;
        }
        if (has(OVERFLOW, response) || has(LIKELY_OVERFLOW, response)) {
            return Kind.TOO_MANY_TOKENS;
        }
        if (status == 413) {
            return Kind.TOO_MANY_BYTES;
        }
        if (has(BAD_INPUT, response)
                || ((status == 400 || status == 415 || status == 451 || status == 422) && !has(NO_MODEL, response))) {
            return Kind.REJECTED;
        }
        return status == 500 ? Kind.SERVER_ERROR : Kind.SETUP;
    }

    private String remedy(Kind kind, int status, String response) {
        if (kind == Kind.NO_TOOLS) {
            return "Choose a model that takes tools, or remove runtimes.llm.mcpServers.";
        }
        if (kind != Kind.SETUP || !(status == 404 || status / 100 == 3 || has(NO_MODEL, response))) {
            return "";
        }
        String check = "Check %s and %s.".formatted(endpoint.setting("model"), endpoint.setting("baseUrl"));
        return endpoint.api() == Api.OLLAMA_CHAT ? check + " \"ollama pull\" fetches a model." : check;
    }

    private static String whyUnreachable(IOException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnresolvedAddressException) {
                return "its host name is unknown";
            }
        }
        return failure instanceof HttpConnectTimeoutException
                ? "the connection timed out"
                : "nothing accepts the connection";
    }

    private String quote(Throwable failure) {
        return quote(Objects.requireNonNullElse(failure.getMessage(), ""));
    }

    /** The end of a sentence: the provider's own message, if it gave any. An event may also hold what the model wrote. */
    private String quote(String body) {
        JsonNode root = Json.tree(body);
        String line = line(Stream.of(
                        "/error/message",
                        "/error",
                        "/0/error/message",
                        "/choices/0/error/message",
                        "/choices/0/error",
                        "/response/error/message",
                        "/message",
                        "/detail")
                .map(root::at)
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .findFirst()
                .orElseGet(() -> root.has("choices") || root.has("response")
                        ? root.findPath("error").toString()
                        : body.stripLeading().startsWith("<") ? "" : body));
        return line.isEmpty() ? "." : ": " + line + (line.endsWith(".") || line.endsWith("…") ? "" : ".");
    }

    private static boolean has(Pattern pattern, String text) {
        return pattern.matcher(text).find();
    }

    private static Pattern words(String pattern) {
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
    }
}
