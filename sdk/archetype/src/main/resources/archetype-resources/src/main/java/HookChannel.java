package ${package};

import static java.nio.file.StandardOpenOption.*;

import com.typesafe.config.Config;
import dev.laneway.sdk.*;
import dev.laneway.sdk.channel.*;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.*;
import java.util.List;

/** Its platform posts {@code <id> <sender> <text>} to the gateway. Replies are added to {@code replies.txt}. */
public final class HookChannel implements WebhookChannel, InboxChannel {
    private final String secret;
    private final Path replies;
    private volatile Inbox inbox;

    @Inject
    HookChannel(@PluginConfig Config config, @StateDirectory Path folder) {
        if (!config.hasPath("secret") || config.getString("secret").isBlank()) {
            throw new SetupException("Set channels.${artifactId}.secret to a long random text.");
        }
        secret = config.getString("secret");
        replies = folder.resolve("replies.txt");
    }

    /** A platform that pushes over a connection is dialled here, and its events go to the same inbox. */
    @Override
    public void start(ChannelContext context) {
        inbox = context.inbox();
    }

    @Override
    public WebhookResponse handle(WebhookRequest request) throws IOException, InterruptedException {
        if (!request.hasSecret("X-Secret", secret)) {
            return WebhookResponse.text(401, "The header X-Secret is missing or wrong.\n");
        }
        String[] parts = request.text().split(" ", 3);
        if (parts.length < 3 || parts[0].isBlank() || parts[1].isBlank()) {
            return WebhookResponse.text(400, "The body must be: <id> <sender> <text>\n");
        }
        inbox.put(parts[1], request.text());
        return WebhookResponse.ok(); // Only now: the engine has stored it.
    }

    /** The engine hands each stored event back, also after a crash. */
    @Override
    public List<ChannelEvent> parse(InboxEvent event) {
        String[] parts = event.payload().split(" ", 3);
        return List.of(InboundMessage.direct(parts[0], parts[1], Sender.of(parts[1])).text(parts[2]).build());
    }

    /** Call your platform here. */
    @Override
    public synchronized SendResult send(OutboundMessage message) throws IOException {
        Files.writeString(replies, message.route().chat() + " " + message.text() + "\n", CREATE, APPEND);
        return new SendResult.Sent("");
    }

    @Override
    public void stop() {}
}
