package dev.laneway.gateway.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.laneway.core.Laneway;
import dev.laneway.core.message.AccountId;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Serves {@code /hooks/<channel>[/<account>]}. Anybody may call, so nothing is read past a limit of size or time. */
final class Hooks extends Handler.Wrapper {
    /** The name of the connector that serves nothing else. */
    static final String CONNECTOR = "hooks";

    private static final Pattern PATH = Pattern.compile("/hooks/([^/]+)(?:/([^/]+))?/?");
    private static final WebhookResponse NOT_FOUND = WebhookResponse.text(404, "There is no such webhook.\n");

    private final Laneway laneway;
    private final Duration bodyTimeout;
    private final Guesses guesses = new Guesses();
    private final Semaphore bytesInFlight = new Semaphore(HookBody.IN_FLIGHT);

    Hooks(Laneway laneway, Duration bodyTimeout, Handler others) {
        super(others);
        this.laneway = laneway;
        this.bodyTimeout = bodyTimeout;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        String path = requireNonNullElse(request.getHttpURI().getDecodedPath(), "");
        if (!path.startsWith("/hooks/")
                && !CONNECTOR.equals(
                        request.getConnectionMetaData().getConnector().getName())) {
            return super.handle(request, response, callback);
        }
        // The channel's own limit applies while it works, and may be longer than the connection's.
        request.addIdleTimeoutListener(idle -> false);
        try {
            WebhookResponse answer = answer(PATH.matcher(path), request);
            if (answer.status() == 401) {
                // Only the refusal waits. A platform may share a proxy with the guesser, and would fall behind.
                guesses.attempt(request.getConnectionMetaData().getRemoteSocketAddress(), Optional::empty);
            }
            write(answer, response, callback);
        } catch (HookBody.Refused refused) {
            // The rest of the body may never come, so the connection ends with the answer.
            response.getHeaders().put(HttpHeader.CONNECTION, "close");
            write(
                    refused.answer(),
                    response,
                    refused.answer().status() == 408
                            ? Callback.from(
                                    () -> callback.failed(new EofException("The body was late")), callback::failed)
                            : callback);
        }
        return true;
    }

    private WebhookResponse answer(Matcher path, Request request) throws HookBody.Refused, InterruptedException {
        if (!path.matches()) {
            return NOT_FOUND;
        }
        // A configured account is at its own root. Any other last part is for the channel's default account to judge.
        String account = requireNonNullElse(path.group(2), Route.DEFAULT_ACCOUNT);
        String named = new AccountId(path.group(1), account).id();
        boolean isConfigured = laneway.setup().accounts().contains(named)
                || laneway.webhookBodyLimit(named).isPresent();
        String channel = isConfigured ? named : path.group(1);
        OptionalInt limit = laneway.webhookBodyLimit(channel);
        if (limit.isEmpty()) {
            return NOT_FOUND;
        }
        WebhookRequest.Builder call =
                WebhookRequest.builder(request.getMethod()).account(isConfigured ? Route.DEFAULT_ACCOUNT : account);
        for (HttpField header : request.getHeaders()) {
            call.header(header.getName(), requireNonNullElse(header.getValue(), ""));
        }
        try {
            Request.extractQueryParameters(request, UTF_8)
                    .forEach(field -> call.query(field.getName(), requireNonNullElse(field.getValue(), "")));
        } catch (IllegalArgumentException | IllegalStateException e) {
            return WebhookResponse.text(400, "The query is not URL-encoded UTF-8.\n");
        }
        try (HookBody body = new HookBody(bytesInFlight)) {
            call.body(body.read(request, limit.getAsInt(), bodyTimeout));
            return handOver(channel, call.build(), BoundedConnector.placeOf(request));
        }
    }

    /** The engine bounds the requests that a channel has in hand, and one may wait there for minutes. */
    private WebhookResponse handOver(String channel, WebhookRequest call, BoundedConnector.Place place)
            throws InterruptedException {
        place.leave();
        try {
            return laneway.webhook(channel, call);
        } finally {
            place.rejoin();
        }
    }

    private static void write(WebhookResponse answer, Response response, Callback callback) {
        response.setStatus(answer.status());
        // A channel may echo what it was sent, on the origin where the web page keeps its token.
        response.getHeaders()
                .put(HttpHeader.CONTENT_TYPE, answer.mediaType() + "; charset=utf-8")
                .put("Content-Security-Policy", "sandbox; default-src 'none'")
                .put("X-Content-Type-Options", "nosniff")
                .put(HttpHeader.CACHE_CONTROL, "no-store");
        if (answer.status() == 503) {
            response.getHeaders().put(HttpHeader.RETRY_AFTER, "1");
        }
        Content.Sink.write(response, true, answer.body(), callback);
    }
}
