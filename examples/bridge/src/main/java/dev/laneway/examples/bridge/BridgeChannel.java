package dev.laneway.examples.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.ButtonChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.FileSendingChannel;
import dev.laneway.sdk.channel.Inbox;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.PlatformException;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import dev.laneway.sdk.net.Network;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Connects a chat service that posts what happens to the gateway, and takes replies at an address of its own. */
public final class BridgeChannel implements WebhookChannel, InboxChannel, FileSendingChannel, ButtonChannel {
    private static final JsonMapper JSON = JsonMapper.shared();

    private final URI url;
    private final Signer signer;
    private volatile @Nullable Inbox inbox;
    private volatile @Nullable HttpClient client;

    @Inject
    BridgeChannel(@PluginConfig Config config) {
        if (!config.hasPath("url")
                || !config.getString("url").matches("https?://\\S+")
                || !config.hasPath("secret")
                || config.getString("secret").isBlank()) {
            throw new SetupException("Set channels.bridge.url to an http or https address, and set its secret.");
        }
        url = URI.create(config.getString("url"));
        signer = new Signer(config.getString("secret"));
    }

    @Override
    public void start(ChannelContext context) {
        inbox = context.inbox();
        client = Network.current().httpClient().build();
    }

    @Override
    public void stop() {
        HttpClient started = client;
        if (started != null) {
            started.shutdownNow();
        }
    }

    @Override
    public WebhookResponse handle(WebhookRequest request) throws IOException, InterruptedException {
        if (!request.hasSecret(Signer.HEADER, signer.sign(request.body()))) {
            return WebhookResponse.text(401, "The signature is missing or wrong.");
        }
        try {
            String chat = JSON.readTree(request.text()).required("chat").asString();
            requireNonNull(inbox).put(chat, request.text());
            return WebhookResponse.ok();
        } catch (JacksonException unreadable) {
            return WebhookResponse.text(400, "The body must be a JSON object with a chat.");
        }
    }

    @Override
    public List<ChannelEvent> parse(InboxEvent event) {
        return Updates.read(JSON.readTree(event.payload()));
    }

    @Override
    public SendResult send(OutboundMessage message) throws IOException, InterruptedException {
        return post(new Post.Text(
                new Post.Reference(message.route(), message.idempotencyKey()),
                message.text(),
                message.isQuoting() ? message.inReplyTo().orElseThrow() : null,
                message.answers(),
                message.buttons()));
    }

    @Override
    public int maxButtons() {
        return 5;
    }

    @Override
    public int formattedLength(String markdown) {
        return markdown.getBytes(UTF_8).length;
    }

    @Override
    public SendResult sendFile(OutboundFile outbound) throws IOException, InterruptedException {
        return post(new Post.File(
                new Post.Reference(outbound.route(), outbound.idempotencyKey()),
                outbound.file().name(),
                outbound.file().mediaType(),
                outbound.file().bytes()));
    }

    @Override
    public long maxFileBytes() {
        return 1 << 20;
    }

    /** Any failure but a refused connection is thrown, since the service may have taken the post. */
    private SendResult post(Post post) throws IOException, InterruptedException {
        byte[] body = JSON.writeValueAsBytes(post);
        HttpRequest request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json")
                .header(Signer.HEADER, signer.sign(body))
                .POST(BodyPublishers.ofByteArray(body))
                .build();
        try {
            int status = requireNonNull(client)
                    .send(request, BodyHandlers.discarding())
                    .statusCode();
            return status / 100 == 2 ? new SendResult.Sent("") : failed(status);
        } catch (ConnectException unreachable) {
            return failed(PlatformException.NOT_SENT);
        }
    }

    private static SendResult failed(int status) {
        return new PlatformException("the chat service", status, "a reply was not posted", Duration.ZERO)
                .asSendResult();
    }
}
