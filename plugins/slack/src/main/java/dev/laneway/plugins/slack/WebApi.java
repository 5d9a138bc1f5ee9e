package dev.laneway.plugins.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Cooldowns;
import dev.laneway.sdk.channel.DownloadException;
import dev.laneway.sdk.channel.PlatformException;
import dev.laneway.sdk.net.Network;
import dev.laneway.sdk.net.ProxyException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.net.ssl.SSLHandshakeException;

/**
 * Slack's Web API and its files. The calls do not go through Slack's client, whose HTTP library may send a post twice and
 * knows nothing of {@link Network}. No redirect is followed, so a token goes nowhere else.
 */
final class WebApi implements AutoCloseable {
    private static final Duration CALL_LIMIT = Duration.ofSeconds(15);
    private static final Duration TRANSFER_LIMIT = Duration.ofSeconds(40);

    private final SlackSettings settings;
    private final Consumer<String> onTokenRefused;
    private final Cooldowns cooldowns = new Cooldowns();
    private final HttpClient http = Network.current()
            .httpClient()
            // With a connection each, one that has gone dead leaves only one post in doubt.
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();

    WebApi(SlackSettings settings) {
        this(settings, advice -> {});
    }

    /** @param onTokenRefused gets advice for the operator when the bot's token has stopped working */
    WebApi(SlackSettings settings, Consumer<String> onTokenRefused) {
        this.settings = settings;
        this.onTokenRefused = onTokenRefused;
    }

    Json call(String method, Map<String, String> arguments) throws PlatformException, InterruptedException {
        SlackSettings.Token token = settings.bot();
        try {
            return call(token, method, arguments).body();
        } catch (SlackException failure) {
            if (failure.isTokenRefused()) {
                onTokenRefused.accept(token.refusal(failure) + " " + token.remedy());
            }
            throw failure;
        }
    }

    /** @throws SetupException if Slack refuses the call, which can only be for its token */
    Answer logIn(SlackSettings.Token token, String method) throws PlatformException, InterruptedException {
        try {
            return call(token, method, Map.of());
        } catch (SlackException failure) {
            if (failure.status() == PlatformException.REFUSED) {
                throw new SetupException(token.refusal(failure) + " " + token.remedy());
            }
            throw failure;
        }
    }

    Answer call(SlackSettings.Token token, String method, Map<String, String> arguments)
            throws PlatformException, InterruptedException {
        // Slack limits posts for each channel, and all else for each method.
        String limit = method.equals("chat.postMessage") ? method + arguments.get("channel") : method;
        Duration wait = cooldowns.remaining(limit);
        if (wait.isPositive()) {
            throw new PlatformException("Slack", PlatformException.PUT_OFF, "ratelimited", wait);
        }
        String form = arguments.entrySet().stream()
                .filter(argument -> !argument.getValue().isEmpty())
                .map(argument -> argument.getKey() + "=" + URLEncoder.encode(argument.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        HttpResponse<byte[]> response = send(
                HttpRequest.newBuilder(settings.apiUrl().resolve(method))
                        .header("Authorization", "Bearer " + token.value())
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(BodyPublishers.ofString(form)),
                CALL_LIMIT);
        Duration retryAfter = retryAfter(response);
        if (retryAfter.isPositive()) {
            cooldowns.start(limit, retryAfter);
        }
        Json body = Json.parse(new String(response.body(), UTF_8));
        if (response.statusCode() != 200) {
            throw new PlatformException("Slack", response.statusCode(), method + " failed", retryAfter);
        }
        if (!body.has("ok")) {
            throw new PlatformException(
                    "Slack", PlatformException.NO_ANSWER, "what answered is not the Web API", Duration.ZERO);
        }
        if (!body.is("ok")) {
            throw new SlackException(body, retryAfter);
        }
        return new Answer(body, response.headers().firstValue("X-OAuth-Scopes"));
    }

    InputStream download(Json file) throws IOException {
        URI address = SlackSettings.address(file.text("url_private_download", "url_private"), "https?")
                // Whoever adds a remote file chooses its address.
                .filter(found -> !file.is("is_external") && settings.isSlacks(found))
                .orElseThrow(() -> DownloadException.gone("The file is not stored at Slack"));
        HttpResponse<byte[]> response;
        try {
            response = send(
                    HttpRequest.newBuilder(address)
                            .header("Authorization", "Bearer " + settings.bot().value()),
                    TRANSFER_LIMIT);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("The download was interrupted", e);
        }
        int status = response.statusCode();
        if (status == 429 || status >= 500) {
            throw DownloadException.retryAfter(retryAfter(response), "Slack answered " + status + " for a file");
        }
        // Without the right to a file, Slack answers with its login page, or with a redirect to it.
        boolean isPage =
                response.headers().firstValue("Content-Type").orElse("").startsWith("text/html");
        if (status != 200 || (isPage && response.body().length != file.number("size"))) {
            throw DownloadException.gone("Slack does not give out the file. The app needs the scope files:read.");
        }
        return new ByteArrayInputStream(response.body());
    }

    /** The address is its own proof, so the token stays at home. */
    void upload(String address, byte[] content) throws PlatformException, InterruptedException {
        URI target = SlackSettings.address(address, "https?")
                .orElseThrow(() -> new PlatformException(
                        "Slack", PlatformException.REFUSED, "it named no address for the upload", Duration.ZERO));
        HttpResponse<byte[]> response = send(
                HttpRequest.newBuilder(target)
                        .header("Content-Type", "application/octet-stream")
                        .POST(BodyPublishers.ofByteArray(content)),
                TRANSFER_LIMIT);
        if (response.statusCode() != 200) {
            throw new PlatformException("Slack", response.statusCode(), "the upload failed", retryAfter(response));
        }
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    // A request's own time limit would end with the headers.
    private HttpResponse<byte[]> send(HttpRequest.Builder request, Duration limit)
            throws PlatformException, InterruptedException {
        Future<HttpResponse<byte[]>> call = http.sendAsync(request.build(), BodyHandlers.ofByteArray());
        try {
            return call.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException failure) {
            Throwable cause = requireNonNullElse(failure.getCause(), failure);
            boolean notSent = cause instanceof ConnectException
                    || cause instanceof HttpConnectTimeoutException
                    || cause instanceof SSLHandshakeException
                    || cause instanceof ProxyException;
            throw new PlatformException(
                    "Slack",
                    notSent ? PlatformException.NOT_SENT : PlatformException.NO_ANSWER,
                    requireNonNullElse(cause.getMessage(), notSent ? "no connection" : "it took too long"),
                    Duration.ZERO);
        } finally {
            call.cancel(true);
        }
    }

    private static Duration retryAfter(HttpResponse<?> response) {
        return Duration.ofSeconds(response.headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("\\d{1,6}"))
                .map(Long::parseLong)
                .orElse(0L));
    }

    /** @param scopes those of the token, with commas between them */
    record Answer(Json body, Optional<String> scopes) {}
}
