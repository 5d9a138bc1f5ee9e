package dev.laneway.plugins.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.Outcome;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import jakarta.inject.Inject;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Takes messages at {@code POST /hooks/http}. A client is a sender, and each of its chats is a thread, and so a session.
 * The route's chat is {@code <client>/<chat>}, which keeps one client's message ids and replies apart from another's.
 */
public final class HttpChannel implements WebhookChannel {
    private static final String BEARER = "Bearer ";

    /** So that one client's waits leave room for the requests of the others. */
    private static final int WAITS_OF_A_CLIENT = 200;

    private final Map<String, Client> clients;
    private final Map<String, Semaphore> waits = new ConcurrentHashMap<>();
    private volatile @Nullable ChannelContext context;
    private volatile @Nullable ReplyPoster poster;

    @Inject
    HttpChannel(@PluginConfig Config config) {
        clients = Client.allIn(config);
    }

    @Override
    public void start(ChannelContext started) {
        if (clients.values().stream().anyMatch(client -> client.replyUrl() != null)) {
            poster = new ReplyPoster();
        }
        context = started;
    }

    @Override
    public WebhookResponse handle(WebhookRequest request) throws InterruptedException {
        Client client = callerOf(request).orElse(null);
        if (client == null) {
            return error(401, "Send a client's token as \"Authorization: Bearer <token>\".");
        }
        if (!request.account().equals(Route.DEFAULT_ACCOUNT)) {
            return error(404, "The address is /hooks/http, with nothing after it.");
        }
        if (!request.method().equals("POST")) {
            return error(405, "Use POST.");
        }
        Posted posted;
        try {
            posted = Posted.from(request);
        } catch (IllegalArgumentException e) {
            return error(400, String.valueOf(e.getMessage()));
        }
        ChannelContext engine = context;
        return engine == null ? error(503, "The channel is stopped.") : admit(engine, client, posted);
    }

    private WebhookResponse admit(ChannelContext engine, Client client, Posted posted) throws InterruptedException {
        InboundMessage message = InboundMessage.direct(
                        posted.id(), client.name() + "/" + posted.chat(), Sender.of(client.name()))
                .thread(posted.chat())
                .text(posted.text())
                .build();
        return switch (engine.receive(message)) {
            case Admission.Accepted accepted -> stored(engine, message, posted, false);
            case Admission.Duplicate duplicate -> stored(engine, message, posted, true);
            case Admission.Ignored(String reason) -> error(403, "The message was not taken: " + reason);
            case Admission.TryLater later ->
                error(503, "The message cannot be stored now. Send it again, with the same id.");
        };
    }

    private WebhookResponse stored(ChannelContext engine, InboundMessage message, Posted posted, boolean duplicate)
            throws InterruptedException {
        Optional<Outcome> outcome = Optional.empty();
        if (posted.waitLimit().isPresent()) {
            Semaphore free = waits.computeIfAbsent(message.sender().id(), name -> new Semaphore(WAITS_OF_A_CLIENT));
            int taken = free.tryAcquire() ? 1 : 0;
            try {
                outcome = engine.awaitOutcome(
                        message, taken == 1 ? posted.waitLimit().get() : Duration.ZERO);
            } finally {
                free.release(taken);
            }
        }
        return outcome.map(ended -> WebhookResponse.json(
                        200,
                        Json.object(json -> json.writeStringProperty("outcome", ended.state())
                                .writeStringProperty("text", ended.text()))))
                .orElseGet(() -> WebhookResponse.json(
                        202,
                        Json.object(json -> json.writeStringProperty("id", posted.id())
                                .writeBooleanProperty("duplicate", duplicate))));
    }

    /** Takes as long however much of a token is right. */
    private Optional<Client> callerOf(WebhookRequest request) {
        byte[] shown = request.header("Authorization")
                .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(header -> header.substring(BEARER.length()).strip())
                .orElse("")
                .getBytes(UTF_8);
        return clients.values().stream()
                .filter(client -> MessageDigest.isEqual(shown, client.token().getBytes(UTF_8)))
                .findAny();
    }

    private static WebhookResponse error(int status, String sentence) {
        return WebhookResponse.json(status, Json.object(json -> json.writeStringProperty("error", sentence)));
    }

    @Override
    public SendResult send(OutboundMessage reply) throws InterruptedException, GeneralSecurityException {
        String[] address = reply.route().chat().split("/", 2);
        Client client = address.length == 2 ? clients.get(address[0]) : null;
        if (client == null) {
            return new SendResult.Refused("The chat is not <client>/<chat> with a client of channels.http.clients.");
        }
        URI url = client.replyUrl();
        if (url == null) {
            // An answer stays in the history, where the client gets it by sending the message again with ?wait.
            return reply.answers().isEmpty()
                    ? new SendResult.Refused("The client " + client.name() + " has no replyUrl.")
                    : new SendResult.Sent("");
        }
        ReplyPoster started = poster;
        return started == null
                ? new SendResult.RetryAfter(Duration.ZERO, "The channel is stopped.")
                : started.post(client, url, address[1], reply);
    }

    @Override
    public void stop() {
        ReplyPoster started = poster;
        context = null;
        poster = null;
        if (started != null) {
            started.close();
        }
    }

    @Override
    public Duration webhookTimeLimit() {
        return Posted.LONGEST_WAIT.plusMinutes(1);
    }

    @Override
    public int maxTextLength() {
        return 1 << 20;
    }

    /** A client is to ignore a {@code webhook-id} that it has seen. */
    @Override
    public Duration idempotencyWindow() {
        return Duration.ofDays(1);
    }
}
